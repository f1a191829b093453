use state_stack::*;

#[state_machine]
enum Screen {
    #[state(initial)]
    Town,
}

fn main() {
    ScreenStack::new(Town);
}
