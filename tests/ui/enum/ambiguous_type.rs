#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Shop, Picker))]
    Town,
    #[state(push(Confirm))]
    Shop,
    #[state(returns = bool)]
    Confirm,
    #[state(type = Picker)]
    PickItem(Picker<u8>),
    #[state(type = Picker)]
    PickSpell(Picker<char>),
}

struct Picker<T>(T);

impl<T> Scene for Picker<T> {}

include!("../parts/scene.rs");
include!("../parts/game.rs");
