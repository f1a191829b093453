//! A machine inside a state.

use crate::fixture::*;

#[state_machine(driven, inner)]
#[derive(Clone)]
enum Page {
    #[state(initial, push(Video))]
    Feed,
    #[state(replace(Video))]
    Video,
    #[state(interrupt)]
    Offline,
}

#[state_machine(driven)]
#[derive(Clone)]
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

fn shell_app() -> App {
    let mut app = bare_app();
    app.add_plugins((StateStackPlugin::new(Home), StateStackPlugin::<Page>::for_nested()));
    for id in [PageId::Feed, PageId::Video, PageId::Offline] {
        app.add_systems(OnStackEnter(id), note(format!("enter {id}")))
            .add_systems(OnStackExit(id), note(format!("exit {id}")))
            .add_systems(OnStackPause(id), note(format!("pause {id}")))
            .add_systems(OnStackResume(id), note(format!("resume {id}")));
    }
    app.add_systems(OnStackEnter(PageId::Video), |mut commands: Commands| {
        commands.spawn((Player, ScopedTo(PageId::Video)));
    });
    app.add_systems(OnStackExit(ShellId::Tabs), note("exit Tabs"));
    app
}

#[test]
fn inner_states_get_their_schedules_conditions_and_scopes() {
    let mut app = shell_app();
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

#[test]
fn a_state_that_takes_the_place_of_its_like_within_a_frame_enters_anew() {
    let mut app = shell_app();
    let watching =
        || Nested::from_stack(PageStack::from_states([Feed.into(), Video.into()]).unwrap());
    app.frame();
    app.once(move |mut home: Top<Home>| home.next(Next::push(Tabs { pages: watching() }))).frame();
    let mut after = |act: fn(&mut Nested<Page>)| {
        let heard = app.once(move |mut tabs: Top<Tabs>| act(&mut tabs.pages)).frame();
        assert_eq!(count::<Player>(&mut app), 1);
        heard
    };

    let replace: fn(&mut Nested<Page>) = |it| _ = it.drive(|_: &mut Video| Next::replace(Video));
    assert_eq!(after(replace), "exit Video, enter Video");
    assert_eq!(
        after(|it| _ = it.drive(|_: &mut Feed| Next::push(Video))),
        "exit Video, enter Video"
    );
    assert_eq!(after(|it| _ = it.interrupt(Offline)), "pause Video, enter Offline");
    assert_eq!(after(replace), "exit Video, enter Video, pause Video");
    assert_eq!(
        after(|it| _ = it.drive(|_: &mut Offline| Next::pop())),
        "exit Offline, resume Video"
    );

    app.once(move |mut commands: Commands| {
        let states = [Home.into(), Tabs { pages: watching() }.into()];
        commands.restore_stack(ShellStack::from_states(states).unwrap());
    });
    assert_eq!(app.frame(), "");
    assert_warned(&[]);
}
