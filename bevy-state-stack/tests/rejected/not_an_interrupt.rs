use bevy_ecs::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial, push(Paused))]
    Play,
    Paused,
}

fn pause(mut commands: Commands) {
    commands.interrupt_stack(Paused);
}
