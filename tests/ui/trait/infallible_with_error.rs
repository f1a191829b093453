use state_stack::*;

#[state_machine(error = std::fmt::Error)]
enum Screen {
    #[state(initial)]
    Town,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self) -> Next<Self> {
        Next::stay()
    }
}

impl Scene for Town {}

fn main() {}
