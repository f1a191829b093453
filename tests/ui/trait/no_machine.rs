#[state_machine]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
