#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop, Round))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    Playing(Round),
}

struct Round;

impl Scene for Round {
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::pop()
    }
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
