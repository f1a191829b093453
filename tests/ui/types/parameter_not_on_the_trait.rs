// Fix: declare it on the trait too: `trait Scene<T: Clone>`.

use state_stack::*;

#[state_machine]
enum Screen<T: Clone> {
    #[state(initial)]
    Town(T),
}

#[state_machine(Screen<T>)]
trait Scene {
    #[transition]
    fn update(&mut self) -> Next<Self> {
        Next::stay()
    }
    fn draw(&self) {}
}

impl<T: Clone> Scene for Town<T> {}

fn main() {
    let mut stack = ScreenStack::new(Town(&1));
    stack.update();
    stack.draw();
}
