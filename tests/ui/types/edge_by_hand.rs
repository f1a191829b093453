impl CanPush<Town, Screen> for Shop {}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
