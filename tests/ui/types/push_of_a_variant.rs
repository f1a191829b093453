// Fix: pass the state's struct: `Next::push(Shop)`. The same goes for an id or a `Box`.

fn leave() -> Next<Town> {
    Next::push(Screen::Shop)
}

include!("../parts/machine.rs");
include!("../parts/scene.rs");
include!("../parts/game.rs");
