#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(initial)]
    Tabs(Nested<Page>),
}

impl Scene for Tabs {}

#[state_machine(inner, driven, context = u8)]
enum Page {
    #[state(initial)]
    Feed,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
