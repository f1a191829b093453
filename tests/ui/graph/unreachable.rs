#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(push(Cellar))]
    Inn,
    Cellar,
}

impl Scene for Inn {}
impl Scene for Cellar {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
