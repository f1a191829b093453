fn find(stack: &ScreenStack) -> bool {
    stack.get::<String>().is_some()
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
