// Fix: move all transition methods and hooks into one trait.

#[state_machine(Screen)]
trait Input {
    #[transition]
    fn key(&mut self, _: &mut Game) -> Next<Self> {
        Next::stay()
    }
}

impl<S: State<Screen>> Input for S {}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
