// Fix: move all transition methods and hooks into one trait.

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }
}

#[state_machine(Screen)]
trait Input {
    #[transition]
    fn key(&mut self, _: &mut Game) -> Next<Self> {
        Next::stay()
    }
}

impl<S: State<Screen>> Input for S {}

include!("../parts/machine.rs");
include!("../parts/game.rs");
