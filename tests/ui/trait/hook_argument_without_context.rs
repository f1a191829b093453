use state_stack::*;

#[state_machine]
enum Screen {
    #[state(initial)]
    Town,
}

#[state_machine(Screen)]
trait Scene {
    #[enter]
    fn enter(&mut self, _gold: &mut u32) {}
}

impl Scene for Town {}

fn main() {}
