#[state_machine(context = Game)]
enum Screen {
    #[state(initial, call(Ask))]
    Bag,
    #[state(returns = u32)]
    Ask,
}

include!("calling.rs");
