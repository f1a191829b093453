#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), pop_to(Town))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

fn act() -> Next<Town> {
    Next::pop_to::<Town>()
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
