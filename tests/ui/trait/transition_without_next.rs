#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition]
    fn key(&mut self, _: &mut Game) -> bool {
        true
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
