#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), guard(Confirm))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
