use state_stack::{Next, state_machine};

#[state_machine(async)]
enum Lamp {
    #[state(initial)]
    Lit,
}

#[state_machine(Lamp)]
trait Scene {
    #[transition]
    fn toggle(&mut self) -> Next<Self> {
        Next::quit()
    }
}

impl Scene for Lit {}

fn main() {
    LampStack::new(Lit).toggle();
}
