#[state_machine]
impl Town {
    #[transition]
    fn rest(&mut self) {}
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
