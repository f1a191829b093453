#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(interrupt(Town), pop_to(Town))]
    Pause,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
