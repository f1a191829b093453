#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Toll))]
    Bag,
    #[state(script, call(Ask))]
    Toll,
    #[state(returns = u32)]
    Ask,
}

impl Scene for Bag {}

include!("calling.rs");
