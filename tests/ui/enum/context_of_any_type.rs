#[state_machine(context = _)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
