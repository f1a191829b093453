#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm), pop_to(Town))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(initial, push(Shop))]
    Ship,
}

impl Scene for Ship {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
