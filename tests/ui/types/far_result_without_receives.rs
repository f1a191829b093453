#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool, pop_to(Town))]
    Confirm,
}

fn act() -> Next<Confirm> {
    Next::pop_to_with::<Town>(true)
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
