#[state_machine(context = Game, output = u8)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

fn act() -> Next<Town> {
    Next::quit_with('x')
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
