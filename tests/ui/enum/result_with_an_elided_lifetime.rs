#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm, Prompt))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(returns = std::borrow::Cow<'_, str>)]
    Prompt,
}

impl Scene for Prompt {}
impl ScreenOnReturn<Prompt> for Shop {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
