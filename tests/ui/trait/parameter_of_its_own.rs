#[state_machine(Screen)]
trait Draw<D> {
    fn draw(&self, _display: &mut D) {}
}

impl<S: State<Screen>, D> Draw<D> for S {}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
