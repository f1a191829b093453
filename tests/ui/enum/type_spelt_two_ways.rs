#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop, Inn, Tavern))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    Inn(Inn),
    #[state(type = Inn)]
    Tavern(self::Inn),
}

struct Inn;

impl Scene for Inn {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
