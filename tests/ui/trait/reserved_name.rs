#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    fn new(&self) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
