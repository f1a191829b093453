// Fix: write `fn fade(cx: &mut Game, state: Screen, kind: TransitionKind)`.

#[state_machine(context = Game, retire = fade)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

fn fade(_: &mut Game, _: Screen) {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
