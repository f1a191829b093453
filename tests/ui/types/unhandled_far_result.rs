#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), receives = u8)]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
