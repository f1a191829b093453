fn leave() -> Next<Shop> {
    Next::push(Town)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
