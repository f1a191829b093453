//! A machine inside a state.

use crate::fixture::*;

#[state_machine(driven, inner)]
enum Page {
    #[state(initial, push(Video))]
    Feed,
    Video,
}

#[state_machine(driven)]
enum Shell {
    #[state(initial, push(Tabs))]
    Home,
    #[state(push(Help))]
    Tabs {
        pages: Nested<Page>,
    },
    Help,
}

#[derive(Component)]
struct Player;

#[test]
fn inner_states_get_their_schedules_conditions_and_scopes() {
    let mut app = bare_app();
    app.add_plugins((StateStackPlugin::new(Home), StateStackPlugin::<Page>::for_nested()));
    for id in [PageId::Feed, PageId::Video] {
        app.add_systems(OnStackEnter(id), note(format!("enter {id}")))
            .add_systems(OnStackExit(id), note(format!("exit {id}")))
            .add_systems(OnStackPause(id), note(format!("pause {id}")))
            .add_systems(OnStackResume(id), note(format!("resume {id}")));
    }
    app.add_systems(OnStackEnter(PageId::Video), |mut commands: Commands| {
        commands.spawn((Player, ScopedTo(PageId::Video)));
    });
    app.add_systems(OnStackExit(ShellId::Tabs), note("exit Tabs"));
    app.add_systems(Last, note("playing").run_if(on_top(PageId::Video))).frame();

    app.once(|mut home: Top<Home>| home.next(Next::push(Tabs { pages: Nested::new(Feed) })));
    assert_eq!(app.frame(), "enter Feed");
    app.once(|mut tabs: Top<Tabs>| {
        _ = tabs.pages.drive(|_: &mut Feed| Next::push(Video));
    });
    assert_eq!(app.frame(), "pause Feed, enter Video, playing");
    assert_eq!(app.once(|mut tabs: Top<Tabs>| tabs.next(Next::push(Help))).frame(), "pause Video");
    assert_eq!(count::<Player>(&mut app), 1);
    app.once(|mut help: Top<Help>| help.next(Next::pop()));
    assert_eq!(app.frame(), "resume Video, playing");
    app.once(|mut tabs: Top<Tabs>| tabs.next(Next::pop()));
    assert_eq!(app.frame(), "exit Video, exit Feed, exit Tabs");
    assert_eq!(count::<Player>(&mut app), 0);
    assert_warned(&[]);
}
