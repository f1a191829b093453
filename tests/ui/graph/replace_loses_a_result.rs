#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool, replace(Receipt))]
    Confirm,
    Receipt,
}

impl Scene for Receipt {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
