#[state_machine(context = Game)]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snakecase")]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
}

include!("../parts/scene.rs");
include!("../parts/game.rs");
