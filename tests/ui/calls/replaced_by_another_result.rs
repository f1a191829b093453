#[state_stack::state_machine(driven)]
enum Screen {
    #[state(initial, call(Ask))]
    Bag,
    #[state(returns = u32, replace(Sure))]
    Ask,
    #[state(returns = bool)]
    Sure,
}

fn main() {}
