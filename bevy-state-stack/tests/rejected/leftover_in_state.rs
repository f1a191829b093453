use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven, id(derive(States)))]
enum Screen {
    #[state(initial)]
    Title,
}

fn add(app: &mut App) {
    app.add_systems(Update, (|| {}).run_if(in_state(ScreenId::Title)));
}
