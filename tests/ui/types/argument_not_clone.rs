#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[all]
    fn give(&mut self, _gift: Game) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
