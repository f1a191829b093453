fn leave() -> Next<Confirm> {
    Next::pop_to::<Town>()
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
