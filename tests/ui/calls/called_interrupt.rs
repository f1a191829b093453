#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, call(Ask))]
    Bag,
    #[state(interrupt)]
    Ask,
}

fn main() {}
