// Fix: return the `Next` from a transition method, or act for a state with `stack.drive(..)`.
fn close(stack: &mut ScreenStack) {
    stack.pop();
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
