impl ScreenOnReturn<FromAbove<Self>> for Town {}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
