#[state_machine]
struct Inn;

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
