#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(initial, type = Shop)]
    Market,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
