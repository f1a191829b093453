// Fix: give the trait the same parameters: `#[state_machine(Screen<'t, T>)] trait Scene<'t, T: Clone>`.

use state_stack::*;

#[state_machine]
enum Screen<'t, T: Clone> {
    #[state(initial)]
    Town(&'t T),
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self) -> Next<Self> {
        Next::stay()
    }
    fn draw(&self) {}
}

impl<T: Clone> Scene for Town<'_, T> {}

fn main() {
    let mut stack = ScreenStack::new(Town(&1));
    stack.update();
    stack.draw();
}
