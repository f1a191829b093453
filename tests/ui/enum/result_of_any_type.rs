#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = impl Copy)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
