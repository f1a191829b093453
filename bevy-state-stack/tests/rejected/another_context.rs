use bevy_state_stack::prelude::*;

struct Game;

#[state_machine(driven, context = Game)]
enum Screen {
    #[state(initial)]
    Title,
}

fn add_plugin() {
    StateStackPlugin::new(Title);
}
