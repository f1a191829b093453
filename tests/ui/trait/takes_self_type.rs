#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    fn merge(&mut self, _other: &Self) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
