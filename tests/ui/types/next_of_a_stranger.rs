struct Inn;

fn rest(_: Next<Inn>) {}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
