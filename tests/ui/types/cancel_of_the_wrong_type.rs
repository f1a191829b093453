// Fix: give `cancel` a value of the type in `returns`.

#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool, cancel = 'n')]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
