//! What hiding and covering do to children, clones, and entities that wait for their state.

use bevy_ecs::entity_disabling::Disabled;

use crate::fixture::*;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Look {
    Shown,
    Dimmed,
    Hidden,
}

#[derive(Component)]
struct Enemy;

fn look(app: &App, entity: Entity) -> Look {
    *app.world().get(entity).unwrap()
}

fn open_bag(app: &mut App) {
    app.once(|mut play: Top<Play>| play.next(Next::push(Bag { page: 1 }))).frame();
}

fn back(app: &mut App) {
    app.once(|mut commands: Commands| _ = commands.back_stack::<Screen>()).frame();
}

#[test]
fn an_overlay_covers_and_another_state_hides() {
    let mut app = app_at([play()]);
    let looks = (Look::Shown, WhileCovered(Look::Dimmed), WhileHidden(Look::Hidden));
    let level = app.world_mut().spawn((looks, ScopedTo(ScreenId::Play))).id();
    app.once(|mut play: Top<Play>| play.next(Next::push(Intro))).frame();
    assert_eq!(look(&app, level), Look::Dimmed);
    back(&mut app);
    open_bag(&mut app);
    assert_eq!(look(&app, level), Look::Hidden);
    back(&mut app);
    assert_eq!(look(&app, level), Look::Shown);
}

#[test]
fn descendants_are_disabled_and_get_back_what_they_had() {
    let mut app = app_at([play()]);
    let family = children![(Enemy, children![Enemy]), (Enemy, Disabled)];
    let level =
        app.world_mut().spawn((ScopedTo(ScreenId::Play), WhileHidden(Disabled), family)).id();
    open_bag(&mut app);
    let late = app.world_mut().spawn((Enemy, ChildOf(level))).id();
    assert_eq!(count::<Enemy>(&mut app), 0);
    app.world_mut().entity_mut(late).remove::<ChildOf>();
    assert_eq!(count::<Enemy>(&mut app), 1);
    back(&mut app);
    assert_eq!(count::<Enemy>(&mut app), 3);
}

#[test]
fn a_clone_of_a_hidden_entity_shows_again() {
    let mut app = app_at([play()]);
    let unit = (Look::Shown, ScopedTo(ScreenId::Play), WhileHidden(Look::Hidden));
    let unit = app.world_mut().spawn(unit).id();
    open_bag(&mut app);
    let twin = app.world_mut().entity_mut(unit).clone_and_spawn();
    assert_eq!(look(&app, twin), Look::Hidden);
    back(&mut app);
    assert_eq!([unit, twin].map(|it| look(&app, it)), [Look::Shown; 2]);
}

#[test]
fn a_loading_screen_builds_the_next_state_out_of_sight() {
    let mut app = app_at([Title.into()]);
    let level = (Look::Shown, ScopedTo(ScreenId::Play), WhileHidden(Look::Hidden));
    let level = app.world_mut().spawn(level).id();
    (0..3).for_each(|_| app.update());
    assert_eq!(look(&app, level), Look::Hidden);
    app.once(|mut it: Top<Title>| it.next(Next::replace_path((Play { score: 0 }, Intro)))).frame();
    assert_eq!(look(&app, level), Look::Shown);
    app.once(|mut commands: Commands| _ = commands.reset_stack(Title)).frame();
    assert!(app.world().get_entity(level).is_err());
    assert_warned(&[]);
}

#[test]
fn what_was_built_for_a_state_that_can_no_longer_come_is_despawned() {
    let mut app = app_at([play()]);
    app.world_mut().spawn((Enemy, ScopedTo(ScreenId::Bag)));
    app.frame();
    assert_eq!(count::<Enemy>(&mut app), 1);
    app.once(|mut play: Top<Play>| play.next(Next::replace(Title))).frame();
    assert_eq!(count::<Enemy>(&mut app), 0);
    assert_warned(&[]);
}

#[test]
fn the_enemies_of_a_level_exit_before_it_has_gone() {
    let mut app = app_at([play()]);
    app.world_mut().spawn((StartStack::new(Patrol), ScopedTo(ScreenId::Play)));
    app.frame();
    app.add_systems(OnStackExit(AiId::Patrol), |mut play: Stacked<Play>| play.score += 1);
    app.once(|mut play: Top<Play>| play.next(Next::replace(Title)));
    assert_eq!(app.frame(), "exit Play, exit Patrol, enter Title");
    assert_warned(&[]);
}

#[test]
fn a_scene_that_is_queued_on_entering_spawns_in_that_frame() {
    let mut app = app_at([Title.into()]);
    app.add_systems(bevy_app::SpawnScene, note("scenes"));
    app.once(|mut commands: Commands| _ = commands.interrupt_stack(Paused));
    assert_eq!(app.frame(), "pause Title, enter Paused, scenes");
}
