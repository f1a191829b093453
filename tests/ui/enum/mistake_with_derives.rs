#[state_machine(context = Game)]
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
enum Screen {
    #[default]
    #[state(initial, push(Shpo))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
