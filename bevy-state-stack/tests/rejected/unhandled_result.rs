use bevy_state_stack::prelude::*;

#[state_machine(driven, context = StackContext)]
enum Screen {
    #[state(initial, push(Confirm))]
    Paused,
    #[state(returns = bool)]
    Confirm,
}
