use bevy_state_stack::prelude::*;

#[state_machine]
enum Screen {
    #[state(initial)]
    Title,
}

fn add_plugin() {
    StateStackPlugin::new(Title);
}
