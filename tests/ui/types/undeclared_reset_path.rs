fn act() -> Next<Shop> {
    Next::reset_path((Town, Shop))
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
