#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[visible(top)]
    fn draw(&self) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
