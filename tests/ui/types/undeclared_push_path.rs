fn act() -> Next<Town> {
    Next::push_path((Shop, Confirm))
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
