#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(crate::Shop))]
    Town,
    #[state(push(Screen::Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
