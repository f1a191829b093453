#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(initial)]
    #[derive(Clone)]
    Game(Game),
}

impl Scene for Game {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
