#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self>;

    #[on_enter]
    fn enter(&mut self, _: &mut Game) {}
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
