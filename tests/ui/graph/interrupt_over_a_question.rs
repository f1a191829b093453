#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), guard(Confirm))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(interrupt(over = Confirm))]
    Hint,
}

impl Scene for Hint {}

impl ScreenGuard<Confirm> for Town {
    fn before_leaving(&self, _: &Game) -> Option<Confirm> {
        None
    }
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
