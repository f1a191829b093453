//! A guard's question, among schedules.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial, guard(Discard))]
    Editor,
    #[state(returns = bool)]
    Discard,
}

impl ScreenGuard<Discard> for Editor {
    fn before_leaving(&self) -> Option<Discard> {
        Some(Discard)
    }
}

#[test]
fn the_question_gets_its_schedules_and_its_answer_decides() {
    for (answer, left) in [(false, "Editor"), (true, "")] {
        let mut app = App::new();
        app.add_plugins(StateStackPlugin::new(Editor))
            .add_systems(
                Update,
                (|mut editor: Top<Editor>| editor.next(Next::pop())).run_if(run_once),
            )
            .add_systems(OnStackEnter(ScreenId::Discard), move |mut question: Top<Discard>| {
                question.next(Next::pop_with(answer));
            });
        app.update();
        app.update();
        let world = app.world_mut();
        let stack = world.query::<&StateStack<Screen>>().single(world).unwrap();
        assert_eq!(String::from_iter(stack.iter().map(Screen::name)), left);
    }
}
