#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop, Loading))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(replace(Confirm))]
    Loading,
}

impl Scene for Loading {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
