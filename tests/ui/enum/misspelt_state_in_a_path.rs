#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop > Confrim))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

fn act() -> Next<Town> {
    Next::push_path((Shop, Confirm))
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
