use state_stack::{Next, state_machine};

#[state_machine(async, driven)]
enum Lamp {
    #[state(initial)]
    Lit,
}

fn main() {
    LampStack::new(Lit).drive(|_: &mut Lit| Next::quit());
}
