#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition(past_interrupts)]
    fn hurt(&mut self, _: &mut Game) -> Option<Next<Self>> {
        None
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
