#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, script, overlay)]
    Boot,
}

fn main() {}
