fn poke(stack: &mut ScreenStack) {
    stack.drive(&mut Game, |_: &mut String, _| Next::stay());
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
