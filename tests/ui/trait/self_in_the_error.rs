#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition]
    fn load(&mut self, _: &mut Game) -> Result<Next<Self>, Box<Self>> {
        Ok(Next::stay())
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
