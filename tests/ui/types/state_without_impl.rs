// Fix: write `impl Scene for Inn`.

#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(initial)]
    Inn,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self>;

    #[transition(bubble)]
    fn hurt(&mut self, _: &mut Game) -> Option<Next<Self>> {
        None
    }

    #[transition]
    fn key(&mut self, _: &mut Game, _: impl Copy) -> Next<Self> {
        Next::stay()
    }

    #[visible]
    fn draw(&self) {}

    #[enter]
    fn enter(&mut self, _: &mut Game) {}
}

include!("../parts/game.rs");
