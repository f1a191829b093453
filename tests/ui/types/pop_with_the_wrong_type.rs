fn leave() -> Next<Confirm> {
    Next::pop_with('y')
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
