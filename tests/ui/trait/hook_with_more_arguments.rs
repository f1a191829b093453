#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[enter]
    fn enter(&mut self, _: &mut Game, _time: f32) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
