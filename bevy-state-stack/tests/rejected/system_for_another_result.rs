use bevy_ecs::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven, context = StackContext)]
enum Screen {
    #[state(initial, push(Confirm))]
    Paused,
    #[state(returns = bool)]
    Confirm,
}

impl ScreenOnReturn<Confirm> for Paused {
    fn on_return(&mut self, cx: &mut StackContext, sure: bool) -> Next<Self> {
        cx.run(set_volume, sure)
    }
}

fn set_volume(In(_): In<u8>) {}
