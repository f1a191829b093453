//! An app whose error handler logs a panic and goes on.

use crate::fixture::*;

#[derive(Component)]
struct Crate;

fn forgiving_app() -> App {
    let mut app = app_at([play()]);
    app.insert_resource(bevy_ecs::error::FallbackErrorHandler(bevy_ecs::error::error));
    app
}

fn fail_once(mut has_failed: Local<bool>) {
    assert!(std::mem::replace(&mut *has_failed, true), "the game's own bug");
}

#[test]
fn a_transition_ends_after_a_panic_in_an_observer_or_a_schedule() {
    let bugs: [fn(&mut App); 3] = [
        |app| _ = app.add_observer(|_: On<Remove<Crate>>, once: Local<bool>| fail_once(once)),
        |app| _ = app.add_systems(OnStackExit(ScreenId::Play), fail_once),
        |app| _ = app.add_systems(OnStackEnter(ScreenId::Title), fail_once),
    ];
    for plant in bugs {
        let mut app = forgiving_app();
        let guard = app.guard();
        app.world_mut().spawn_batch([(); 3].map(|()| (Crate, ScopedTo(ScreenId::Play))));
        plant(&mut app);
        app.once(|mut play: Top<Play>| play.next(Next::replace(Title))).frame();
        assert_eq!((app.screens().to_string(), count::<Crate>(&mut app)), ("Title".into(), 0));
        assert_eq!(take_warnings().len(), 1);

        assert_eq!(app.ask::<Patrol>(guard, Next::replace(Flee)), "exit Patrol, enter Flee");
        app.once(|mut commands: Commands| _ = commands.reset_stack(Title));
        assert_eq!(app.frame(), "exit Title, enter Title");
    }
}

#[test]
fn a_panic_in_on_return_leaves_the_stack_in_the_world() {
    #[state_machine(driven, context = StackContext)]
    enum Till {
        #[state(initial, push(Ask))]
        Shop,
        #[state(returns = bool)]
        Ask,
    }

    impl TillOnReturn<Ask> for Shop {
        fn on_return(&mut self, cx: &mut StackContext, _: bool) -> Next<Self> {
            cx.world_mut().spawn(Crate);
            panic!("the game's own bug");
        }
    }

    let mut app = forgiving_app();
    app.add_plugins(StateStackPlugin::new(Shop)).frame();
    for round in 1..=2 {
        app.once(|mut shop: Top<Shop>| shop.next(Next::push(Ask))).frame();
        app.once(|mut ask: Top<Ask>| ask.next(Next::pop_with(true))).frame();
        assert_eq!((stack_of::<Till>(&mut app), count::<Crate>(&mut app)), ("Shop".into(), round));
    }
}
