fn leave() -> Next<Shop> {
    Next::pop_with(true)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
