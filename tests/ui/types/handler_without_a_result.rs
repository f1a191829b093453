impl ScreenOnReturn<Shop> for Town {}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
