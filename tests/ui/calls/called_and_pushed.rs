#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, call(Ask), push(Ask))]
    Bag,
    Ask,
}

fn main() {}
