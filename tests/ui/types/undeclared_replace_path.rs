fn act() -> Next<Town> {
    Next::replace_path((Shop, Confirm))
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
