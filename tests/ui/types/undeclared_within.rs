fn peek(mut below: Below<'_, Shop>) {
    let _ = below.within::<Town>();
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
