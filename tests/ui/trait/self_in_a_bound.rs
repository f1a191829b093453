#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    fn visit<F: FnOnce(&Self)>(&self, _visitor: F) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
