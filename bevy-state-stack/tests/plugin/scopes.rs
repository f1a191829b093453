//! Entities scoped to a state.

use bevy_ecs::entity_disabling::Disabled;

use crate::fixture::*;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Look {
    Plain,
    Ghost,
    Hidden,
}

fn exists(app: &App, entity: Entity) -> bool {
    app.world().get_entity(entity).is_ok()
}

fn look(app: &App, entity: Entity) -> Option<Look> {
    app.world().get(entity).copied()
}

fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

fn names(app: &mut App) -> String {
    let world = app.world_mut();
    let mut named = world.query_filtered::<&Name, With<Look>>();
    let mut names = Vec::from_iter(named.iter(world).map(Name::as_str));
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn they_survive_a_pause_and_go_after_the_exit_schedule() {
    let mut app = app_at([play()]);
    let player = spawn(&mut app, ScopedTo(ScreenId::Play));
    let sword = spawn(&mut app, (ChildOf(player), ScopedTo(ScreenId::Play)));
    let hat = spawn(&mut app, ChildOf(player));
    let count = |scoped: Query<&ScopedTo<ScreenId>>, mut log: ResMut<Log>| {
        log.0.push(format!("{} scoped", scoped.count()));
    };
    app.add_systems(OnStackExit(ScreenId::Play), count)
        .add_systems(OnStackEnter(ScreenId::Title), count);

    app.once(|mut play: Top<Play>| play.next(Next::interrupt(Paused))).frame();
    assert!([player, sword, hat].iter().all(|it| exists(&app, *it)));
    let log = app.once(|mut paused: Top<Paused>| paused.next(Next::reset(Title))).frame();
    assert!(log.find("2 scoped").unwrap() < log.find("0 scoped").unwrap(), "{log}");
    assert!(![player, sword, hat].iter().any(|it| exists(&app, *it)));
    assert_warned(&[]);
}

#[test]
fn two_of_one_state_have_their_own() {
    let mut app = app_at([play()]);
    app.add_systems(OnStackEnter(ScreenId::Bag), |bag: Top<Bag>, mut commands: Commands| {
        commands.spawn((Name::new(bag.page.to_string()), Look::Plain, ScopedTo(ScreenId::Bag)));
    });
    app.once(|mut play: Top<Play>| play.next(Next::push(Bag { page: 1 }))).frame();
    app.once(|mut bag: Top<Bag>| bag.next(Next::push(Bag { page: 2 }))).frame();
    assert_eq!(names(&mut app), "1 2");
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame();
    assert_eq!(names(&mut app), "1");
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame();
    assert_eq!(names(&mut app), "");
}

#[test]
fn they_hide_under_an_opaque_state_and_come_back_as_they_were() {
    let mut app = app_at([play()]);
    let hiding = (ScopedTo(ScreenId::Play), WhileHidden(Look::Hidden));
    let ghost = spawn(&mut app, (hiding, Look::Ghost));
    let bare = spawn(&mut app, hiding);
    let steady = spawn(&mut app, (ScopedTo(ScreenId::Play), Look::Plain));
    let looks = |app: &App| [ghost, bare, steady].map(|it| look(app, it));
    let shown = [Some(Look::Ghost), None, Some(Look::Plain)];

    app.once(|mut play: Top<Play>| play.next(Next::push(Intro))).frame();
    assert_eq!(looks(&app), shown);
    app.once(|mut play: Stacked<Play>| play.next(Next::push(Bag { page: 1 }))).frame();
    assert_eq!(looks(&app), [Look::Hidden, Look::Hidden, Look::Plain].map(Some));
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame();
    assert_eq!(looks(&app), shown);
}

#[test]
fn one_that_joins_a_hidden_state_hides_at_once_and_shows_when_it_is_let_go() {
    let mut app = app_at([play(), bag(1)]);
    let [freed, bold] = [(); 2].map(|()| spawn(&mut app, (Look::Plain, ScopedTo(ScreenId::Play))));
    for entity in [freed, bold] {
        app.world_mut().entity_mut(entity).insert(WhileHidden(Look::Hidden));
        assert_eq!(look(&app, entity), Some(Look::Hidden));
    }
    app.world_mut().entity_mut(freed).remove::<ScopedTo<ScreenId>>();
    app.world_mut().entity_mut(bold).remove::<WhileHidden<Look>>();
    assert_eq!([freed, bold].map(|it| look(&app, it)), [Some(Look::Plain); 2]);

    app.once(|mut bag: Top<Bag>| bag.next(Next::quit())).frame();
    assert_eq!([freed, bold].map(|it| exists(&app, it)), [true, false]);
}

#[test]
fn a_disabled_entity_is_back_for_the_resume_schedule() {
    let mut app = app_at([play(), bag(1)]);
    spawn(
        &mut app,
        (Name::new("orc"), Look::Plain, ScopedTo(ScreenId::Play), WhileHidden(Disabled)),
    );
    assert_eq!(names(&mut app), "");
    app.add_systems(OnStackResume(ScreenId::Play), |_: Single<&Look>, mut log: ResMut<Log>| {
        log.0.push("seen".into());
    });
    assert!(app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame().contains("seen"));
}

#[test]
fn scoping_again_moves_an_entity_to_another_state() {
    let mut app = app_at([play(), bag(1)]);
    let item = spawn(&mut app, ScopedTo(ScreenId::Bag));
    app.world_mut().entity_mut(item).insert(ScopedTo(ScreenId::Play));
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame();
    assert!(exists(&app, item));
    app.once(|mut play: Top<Play>| play.next(Next::quit())).frame();
    assert!(!exists(&app, item));
}

#[test]
fn a_state_that_comes_in_this_frame_is_soon_enough() {
    let mut app = unwatched_app();
    let [logo, stray] = [ScreenId::Title, ScreenId::Bag].map(|id| spawn(&mut app, ScopedTo(id)));
    app.frame();
    assert_eq!([logo, stray].map(|it| exists(&app, it)), [true, false]);
    assert_warned(&["is despawned: it is scoped to `Bag`, which is not on the stack"]);
    app.once(|mut title: Top<Title>| title.next(Next::quit())).frame();
    assert!(!exists(&app, logo));
}

#[test]
fn each_entity_has_its_own_and_they_go_when_it_is_despawned() {
    let mut app = unwatched_app();
    app.add_systems(
        OnStackEnter(AiId::Patrol),
        |patrol: Top<Patrol>, names: Query<&Name>, mut commands: Commands| {
            let name = format!("{}-route", names.get(patrol.entity()).unwrap());
            commands.spawn((Name::new(name), Look::Plain, ScopedTo(AiId::Patrol)));
        },
    );
    let [a, b] = ["a", "b"].map(|name| spawn(&mut app, (Name::new(name), StartStack::new(Patrol))));
    app.frame();
    app.once(|mut guards: TopQuery<Patrol, &Name>, mut commands: Commands| {
        for (patrol, name) in &mut guards {
            commands.spawn((Name::new(format!("{name}-torch")), Look::Plain, patrol.scope()));
        }
    });
    assert_eq!(names(&mut app), "a-route a-torch b-route b-torch");

    app.ask(a, Next::<Patrol>::replace(Flee));
    assert_eq!(names(&mut app), "b-route b-torch");
    app.world_mut().despawn(b);
    app.frame();
    assert_eq!(names(&mut app), "");
    assert_warned(&[]);
}

#[test]
fn an_entity_of_two_machines_shows_only_while_both_states_do() {
    let mut app = app_at([play(), bag(1)]);
    let guard = app.guard();
    let torch = spawn(&mut app, (Look::Plain, WhileHidden(Look::Hidden), ScopedTo(ScreenId::Play)));
    app.once(move |mut guards: TopQuery<Patrol>, mut commands: Commands| {
        let (mut patrol, ()) = guards.get_mut(guard).unwrap();
        commands.entity(torch).insert(patrol.scope());
        patrol.next(Next::push(Chase { stamina: 1 }));
    });
    app.frame();
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame();
    assert_eq!(look(&app, torch), Some(Look::Hidden));
    app.ask(guard, Next::<Chase>::pop());
    assert_eq!(look(&app, torch), Some(Look::Plain));
}

#[test]
fn enemies_scoped_to_a_screen_exit_in_the_frame_that_ends_it() {
    for is_screen_first in [true, false] {
        let mut app = bare_app();
        let (screen, ai) = (StateStackPlugin::new(Title), StateStackPlugin::<Ai>::for_entities());
        _ = if is_screen_first {
            app.add_plugins((screen, ai))
        } else {
            app.add_plugins((ai, screen))
        };
        app.add_systems(OnStackEnter(ScreenId::Title), |mut commands: Commands| {
            commands.spawn((StartStack::new(Patrol), ScopedTo(ScreenId::Title)));
        });
        app.add_systems(OnStackExit(AiId::Patrol), |mut log: ResMut<Log>| {
            log.0.push("exit".into())
        });
        app.frame();
        assert_eq!(app.once(|mut title: Top<Title>| title.next(Next::quit())).frame(), "exit");
    }
}
