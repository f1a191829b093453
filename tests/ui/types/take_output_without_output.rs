fn ask(stack: &mut ScreenStack) -> Option<u8> {
    stack.take_output()
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
