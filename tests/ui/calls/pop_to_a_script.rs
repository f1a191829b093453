#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, script, call(Ask))]
    Boot,
    #[state(pop_to(Boot))]
    Ask,
}

fn main() {}
