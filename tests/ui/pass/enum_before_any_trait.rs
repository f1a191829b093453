use state_stack::*;

#[state_machine(context = u8)]
enum Screen {
    #[state(initial, replace(Field))]
    Title,
    Field,
}

fn main() {
    assert_eq!(Screen::from(Field).id(), ScreenId::Field);
}
