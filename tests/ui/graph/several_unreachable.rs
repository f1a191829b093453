#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    Inn,
    Dock,
    Mill,
}

impl Scene for Inn {}
impl Scene for Dock {}
impl Scene for Mill {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
