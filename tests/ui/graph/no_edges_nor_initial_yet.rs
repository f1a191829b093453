#[state_machine(context = Game)]
enum Screen {
    Town,
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
