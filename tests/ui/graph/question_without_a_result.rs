#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop), guard(Leave))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    Leave,
}

impl Scene for Leave {}

impl ScreenGuard<Leave> for Town {
    fn before_leaving(&self, _: &Game) -> Option<Leave> {
        None
    }
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
