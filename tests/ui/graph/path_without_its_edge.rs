#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop > Inn))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    Inn,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
