// Fix: pass `&mut` of the enum's `context`.

fn start() -> ScreenStack {
    ScreenStack::new(&mut 0_u8, Town)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
