#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm), replace(Town), at_most = 3)]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
