#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool, pop_to(Town > Shop))]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
