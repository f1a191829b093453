use state_stack::*;

#[state_machine]
enum Screen<'t> {
    #[state(initial)]
    Town(&'t u8),
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self) -> Next<Self> {
        Next::stay()
    }
    fn draw(&self) {}
}

impl Scene for Town<'_> {}

fn main() {
    let mut stack = ScreenStack::new(Town(&1));
    stack.update();
    stack.draw();
}
