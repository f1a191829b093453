#[state_machine(context = Game)]
enum Screen {
    #[state(initial, overlai, push(Shpo))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool, push(Confirm))]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
