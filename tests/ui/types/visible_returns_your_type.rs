#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[visible]
    fn draw(&self) -> Game {
        Game
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
