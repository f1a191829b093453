#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition]
    fn close(self, _: &mut Game) -> Next<Self>
    where
        Self: Sized,
    {
        Next::quit()
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
