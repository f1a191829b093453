#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm), transient)]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
