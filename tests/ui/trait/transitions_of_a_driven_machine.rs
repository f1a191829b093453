#[state_machine(context = Game, driven)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self>;
}

include!("../parts/game.rs");
