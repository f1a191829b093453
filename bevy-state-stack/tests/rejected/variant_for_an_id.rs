use bevy_app::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial)]
    Title,
}

fn add_hook(app: &mut App) {
    app.add_systems(OnStackEnter(Screen::Title), || {});
}
