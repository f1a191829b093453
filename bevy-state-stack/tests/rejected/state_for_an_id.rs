use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial)]
    Title,
}

fn spawn(mut commands: Commands) {
    commands.spawn(ScopedTo(Title));
}

fn add_system(app: &mut App) {
    app.add_systems(Update, spawn.run_if(on_top(Title)));
}
