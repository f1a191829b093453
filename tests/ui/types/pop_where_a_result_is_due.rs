fn leave() -> Next<Confirm> {
    Next::pop()
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
