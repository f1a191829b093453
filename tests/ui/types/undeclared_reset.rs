fn leave() -> Next<Shop> {
    Next::reset(Town)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
