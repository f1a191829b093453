#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition(bubble)]
    fn hurt(&mut self, _: &mut Game) -> Next<Self> {
        Next::stay()
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
