#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), push(Clash))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(interrupt(over = Town), returns = bool)]
    Clash,
}

impl Scene for Clash {}
impl ScreenOnReturn<Clash> for Town {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
