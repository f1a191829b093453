#[state_machine(context = Game)]
#[derive(serde::Serialize)]
enum Screen {
    #[state(initial, push(Shop))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(initial)]
    Debug(
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
        #[cfg(unix)] u8,
    ),
}

impl Scene for Debug {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
