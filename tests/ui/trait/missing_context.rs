#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition]
    fn key(&mut self, _key: char) -> Next<Self> {
        Next::stay()
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
