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

#[test]
fn a_request_from_beneath_an_open_question_waits_for_the_answer() {
    use bevy_ecs::system::RunSystemOnce;

    #[state_machine(driven)]
    enum Game {
        #[state(initial, push(Settings), replace(Over))]
        Play,
        #[state(guard(Sure))]
        Settings,
        #[state(returns = bool)]
        Sure,
        Over,
    }

    impl GameGuard<Sure> for Settings {
        fn before_leaving(&self) -> Option<Sure> {
            Some(Sure)
        }
    }

    let mut app = App::new();
    app.add_plugins(StateStackPlugin::new(Play)).update();
    macro_rules! frames {
        ($($system:expr),*) => {$(
            app.world_mut().run_system_once($system).unwrap();
            app.update();
        )*};
    }
    frames!(
        |mut it: Top<Play>| it.next(Next::push(Settings)),
        |mut it: Top<Settings>| it.next(Next::pop()),
        |mut it: Stacked<Play>| it.next(Next::replace(Over)),
        |mut it: Top<Sure>| it.next(Next::pop_with(true))
    );
    assert_eq!(crate::fixture::stack_of::<Game>(&mut app), "Over");
}
