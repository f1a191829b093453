#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), push(Confirm))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

// Fix: add `async` to the enum's `#[state_machine(..)]`.
impl ScreenOnReturn<Confirm> for Town {
    async fn on_return(&mut self, _: &mut Game, _: bool) -> Next<Self> {
        Next::stay()
    }
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
