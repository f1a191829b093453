#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, call(Ask))]
    Bag,
    #[state(at_most = 2)]
    Ask,
}

fn main() {}
