// Fix: remove it. Marks go on the trait alone.

#[state_machine(Screen)]
trait Draw {
    #[visible]
    fn draw(&self);
}

impl<S: State<Screen>> Draw for S {
    #[visible]
    fn draw(&self) {}
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
