use bevy_app::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial)]
    Title,
}

fn show(_: Top<Screen>) {}

fn add(app: &mut App) {
    app.add_systems(Update, show);
}
