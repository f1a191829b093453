#[state_stack::state_machine(inner, driven)]
enum Screen {
    #[state(initial, script)]
    Boot,
}

fn main() {}
