// Fix: return the `Next` from a transition method, or act for a state with `stack.drive(..)`.
fn open(stack: &mut ScreenStack) {
    stack.push(&mut Game, Shop);
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
