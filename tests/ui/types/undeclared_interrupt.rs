fn leave() -> Next<Town> {
    Next::interrupt(Shop)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
