use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial, push(Confirm))]
    Title,
    #[state(returns = bool)]
    Confirm,
}

impl ScreenOnReturn<Confirm> for Title {
    fn on_return(&mut self, cx: &mut StackContext, sure: bool) -> Next<Self> {
        cx.run(|_: In<bool>| {}, sure)
    }
}

fn add(app: &mut App) {
    app.add_plugins(StateStackPlugin::new(Title));
}
