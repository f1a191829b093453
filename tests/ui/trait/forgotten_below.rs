#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    fn peek(&mut self, _below: Below<'_, Self>) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
