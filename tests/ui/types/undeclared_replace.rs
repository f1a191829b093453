fn leave() -> Next<Town> {
    Next::replace(Shop)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
