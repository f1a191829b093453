// Fix: pass the state's struct. To choose one at run time, write `Next::push` in each branch.

fn leave(chosen: Screen) -> Next<Town> {
    Next::push(chosen)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
