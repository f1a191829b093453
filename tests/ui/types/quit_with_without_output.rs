fn act() -> Next<Town> {
    Next::quit_with(true)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
