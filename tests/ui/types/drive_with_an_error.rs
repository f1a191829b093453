use state_stack::*;

#[state_machine(driven, error = std::fmt::Error)]
enum Screen {
    #[state(initial)]
    Town,
}

fn main() {
    ScreenStack::new(Town).drive(|_: &mut Town| Next::stay());
}
