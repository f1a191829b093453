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

#[state_machine(inner, driven)]
enum Page {
    #[state(initial, guard(Sure))]
    Feed,
    #[state(returns = bool)]
    Sure,
}

impl PageGuard<Sure> for Feed {
    fn before_leaving(&self) -> Option<Sure> {
        None
    }
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
