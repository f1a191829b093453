#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(interrupt(over = Castle))]
    Pause,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
