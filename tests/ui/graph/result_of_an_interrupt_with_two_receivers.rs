#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm), push(Shop), at_most = 2)]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(interrupt(over = Shop), returns = bool)]
    Clash,
}

impl Scene for Clash {}
impl ScreenOnReturn<Clash> for Shop {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
