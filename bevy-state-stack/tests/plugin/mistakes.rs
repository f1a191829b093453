//! Chains that never end, missing plugins, and stacks that are despawned.

use crate::fixture::*;

#[test]
fn a_hook_that_waits_for_another_top_is_named_once() {
    let mut app = app_at([play()]);
    app.add_systems(
        OnStackEnter(ScreenId::Bag),
        ((|_: Top<Play>| {}).pipe(note("top")), (|_: Stacked<Play>| {}).pipe(note("stacked"))),
    );
    for warnings in
        [&["`Top<Play>` * `OnStackEnter(Bag)`, where `Bag` is on top: * `Stacked<Play>`"][..], &[]]
    {
        let log =
            app.once(|mut play: Stacked<Play>| play.next(Next::push(Bag { page: 1 }))).frame();
        assert!(log.contains("stacked") && !log.contains("top"), "{log}");
        assert_warned(warnings);
    }
}

#[test]
fn an_endless_chain_goes_on_in_each_frame_and_is_named_once() {
    let mut app = quiet_app();
    app.add_systems(OnStackEnter(AiId::Patrol), |mut it: Top<Patrol>| it.next(Next::replace(Flee)));
    app.add_systems(OnStackEnter(AiId::Flee), |mut it: Top<Flee>| it.next(Next::replace(Patrol)));
    app.guard();
    assert_warned(&[
        "100 requests have followed * next frame: next is the `replace` that `Patrol` asked for at *mistakes.rs",
    ]);
    app.frame();
    let moves = app.world().resource::<Messages<StackMoved<Ai>>>();
    assert_eq!(moves.len(), 200);
    assert_warned(&[]);
}

#[test]
fn an_endless_chain_of_commands_is_named() {
    let mut app = quiet_app();
    app.add_systems(OnStackEnter(ScreenId::Title), |mut commands: Commands| {
        _ = commands.reset_stack(Title)
    });
    app.frame();
    assert_warned(&[
        "100 requests have followed * next frame: next is the command at *mistakes.rs",
    ]);
}

#[test]
fn an_endless_chain_through_other_entities_waits_for_the_next_frame() {
    let mut app = quiet_app();
    app.frame();
    app.add_systems(OnStackEnter(AiId::Patrol), |mut commands: Commands| {
        commands.spawn(StartStack::new(Patrol));
    });
    app.guard();
    assert_warned(&[
        "100 requests have followed * next frame: next is the command at *mistakes.rs",
    ]);
    app.once(|guards: TopQuery<Patrol>| assert_eq!(guards.iter().count(), 100)).frame();
    app.once(|guards: TopQuery<Patrol>| assert_eq!(guards.iter().count(), 200));
}

#[test]
fn an_endless_chain_through_two_machines_waits_for_the_next_frame() {
    let mut app = quiet_app();
    app.frame();
    app.add_systems(OnStackEnter(AiId::Patrol), |mut commands: Commands| {
        _ = commands.reset_stack(Title)
    });
    app.add_systems(OnStackEnter(ScreenId::Title), |mut commands: Commands| {
        commands.spawn(StartStack::new(Patrol));
    });
    app.guard();
    assert_warned(&["100 requests have followed * next frame: next is the command"]);
}

#[test]
fn a_missing_plugin_is_named_once() {
    let mut app = bare_app();
    let never = |_: Top<Title>| unreachable!();
    let no_guards = |_: TopQuery<Chase>| unreachable!();
    let no_music = (|| unreachable!()).run_if(on_stack(ScreenId::Play));
    app.add_systems(Update, (never, no_guards, no_music).chain());
    app.frame();
    app.frame();
    let mut warnings = take_warnings();
    warnings.sort();
    assert_eq!(
        warnings,
        [
            "a run condition on `Play` is always false: add the `StateStackPlugin` of its machine",
            "a system for `Ai` never runs: add `StateStackPlugin<Ai>`",
            "a system for `Title` never runs: add `StateStackPlugin<Screen>`",
        ]
    );
}

#[test]
fn a_missing_plugin_is_named_by_observers_commands_and_components() {
    let mut app = bare_app();
    app.add_observer(|_: On<Add<Name>>, _: Top<Paused>| {}).frame();
    assert_warned(&["a system for `Paused` never runs: add `StateStackPlugin<Screen>`"]);
    app.once(|mut commands: Commands| {
        commands.interrupt_stack(Paused);
        commands.spawn(StartStack::new(Patrol)).despawn();
        commands.spawn(ScopedTo(ScreenId::Play)).despawn();
    });
    app.frame();
    assert_warned(&[
        "the command at *mistakes.rs* the app has no `Screen` stack",
        "the stack at *mistakes.rs* add `StateStackPlugin<Ai>`",
        "is not scoped to `Play`: add the `StateStackPlugin`",
    ]);
}

#[test]
fn a_command_for_an_entity_with_no_stack_is_dropped() {
    let mut app = quiet_app();
    app.once(|mut commands: Commands| _ = commands.spawn_empty().interrupt_stack(Stagger));
    assert_warned(&["the command at *mistakes.rs* has no `Ai` stack"]);
}

#[test]
fn a_despawn_needs_no_request_that_waits() {
    let mut app = app_at([play()]);
    let guard = app.guard();
    app.once(move |mut guards: TopQuery<Patrol>, mut commands: Commands| {
        guards.get_mut(guard).unwrap().0.next(Next::replace(Flee));
        commands.entity(guard).despawn();
    });
    assert_eq!(app.frame(), "exit Patrol");
    assert_warned(&[]);
}

#[test]
fn a_despawn_in_the_middle_of_a_transition_exits_each_entered_state_once() {
    use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

    fn despawned_in(schedule: InternedScheduleLabel, next: fn() -> Next<Bag>) -> String {
        let mut app = app_at([play(), bag(1)]);
        let loot = app.world_mut().spawn(ScopedTo(ScreenId::Bag)).id();
        let despawn = |stack: Single<Entity, With<StateStack<Screen>>>, mut commands: Commands| {
            commands.entity(*stack).despawn();
        };
        let read_afterwards = |play: Stacked<Play>| assert_eq!(play.score, 0);
        app.add_systems(schedule, (despawn, read_afterwards).chain());
        let log = app.once(move |mut bag: Top<Bag>| bag.next(next())).frame();
        assert!(app.world().get_entity(loot).is_err());
        assert_warned(&[]);
        app.once(|play: Option<Stacked<Play>>| assert!(play.is_none()));
        log
    }

    let (ask, close) = (|| Next::push(Confirm), Next::pop);
    let log = despawned_in(OnStackPause(ScreenId::Bag).intern(), ask);
    assert_eq!(log, "pause Bag, exit Bag, exit Play");
    let log = despawned_in(OnStackExit(ScreenId::Bag).intern(), close);
    assert_eq!(log, "exit Bag, exit Play");
    let log = despawned_in(OnStackResume(ScreenId::Play).intern(), close);
    assert_eq!(log, "exit Bag, resume Play, exit Play");
}

#[test]
fn a_despawn_in_the_middle_of_a_path_enters_no_more_of_it() {
    let mut app = app_at([Title.into()]);
    app.add_systems(OnStackEnter(ScreenId::Play), |play: Top<Play>, mut commands: Commands| {
        commands.entity(play.entity()).despawn();
    });
    app.once(|mut title: Top<Title>| title.next(Next::replace_path((Play { score: 0 }, Intro))));
    assert_eq!(app.frame(), "exit Title, enter Play, exit Play");
    assert_warned(&[]);
}

#[test]
fn a_schedule_may_despawn_another_entity_that_waits_for_its_turn() {
    let mut app = app_at([play()]);
    let [first, second] = [(); 2].map(|()| app.guard());
    app.add_systems(OnStackEnter(AiId::Flee), move |mut commands: Commands| {
        commands.entity(second).despawn()
    });
    app.once(|mut all: TopQuery<Patrol>| {
        all.iter_mut().for_each(|(mut it, ())| it.next(Next::replace(Flee)))
    });
    assert_eq!(app.frame(), "exit Patrol, enter Flee, exit Patrol");
    assert_eq!(app.ai(first), "Flee");
    assert_warned(&[]);
}

#[test]
fn the_apps_stack_serves_its_systems_until_its_exits() {
    let mut app = app_at([play()]);
    app.once(|play: Top<Play>, mut commands: Commands| commands.entity(play.entity()).despawn());
    app.once(|mut play: Top<Play>| play.next(Next::push(Intro)));
    assert_eq!(app.frame(), "exit Play");
    assert_warned(&[]);
}

#[test]
fn an_observer_that_replaces_each_despawned_entity_does_not_hang_an_exit() {
    #[derive(Component)]
    struct Coin {
        lives: u32,
    }

    let coins_left = |lives| {
        let mut app = app_at([play()]);
        app.add_observer(|gone: On<Remove<Coin>>, coins: Query<&Coin>, mut commands: Commands| {
            if let Some(lives) = coins.get(gone.entity).unwrap().lives.checked_sub(1) {
                commands.spawn((Coin { lives }, ScopedTo(ScreenId::Play)));
            }
        });
        app.world_mut().spawn((Coin { lives }, ScopedTo(ScreenId::Play)));
        app.once(|mut play: Top<Play>| play.next(Next::replace(Title)));
        assert_eq!(app.frame(), "exit Play, enter Title");
        app.frame();
        app.world_mut().query::<&Coin>().iter(app.world()).count()
    };
    assert_eq!(coins_left(3), 0);
    assert_warned(&[]);
    assert_eq!(coins_left(u32::MAX), 1);
    assert_warned(&["outlives `Play`: despawning the entities scoped to it keeps spawning more"]);
}
