#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, script, push(Ask))]
    Boot,
    Ask,
}

fn main() {}
