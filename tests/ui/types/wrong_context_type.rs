// Fix: take `&mut` of the enum's `context` right after `self`.

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }

    #[transition]
    fn key(&mut self, _: &mut u8) -> Next<Self> {
        Next::stay()
    }
}

include!("../parts/machine.rs");
include!("../parts/game.rs");
