#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), replace(Inn))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(replace(Town))]
    Inn,
    #[state(interrupt, push(Shop), reset(Inn))]
    Pause,
}

impl Scene for Inn {}
impl Scene for Pause {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
