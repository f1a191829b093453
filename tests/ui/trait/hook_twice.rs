#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[enter]
    fn load(&mut self, _: &mut Game) {}

    #[enter]
    fn play_music(&mut self, _: &mut Game) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
