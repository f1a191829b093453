fn start() -> ScreenStack {
    ScreenStack::new(&mut Game, Shop)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
