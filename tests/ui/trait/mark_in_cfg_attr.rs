#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[cfg_attr(unix, visible)]
    fn draw(&self) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
