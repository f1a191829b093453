//! A stack for each entity.

use bevy_ecs::entity_disabling::Disabled;

use crate::fixture::*;

#[derive(Component)]
struct Number(u32);

fn chasing(stamina: u32) -> StartStack<Ai> {
    StartStack::from_stack(AiStack::from_states([Patrol.into(), Chase { stamina }.into()]).unwrap())
}

#[test]
fn it_starts_in_the_frame_of_its_spawn_with_all_its_components() {
    let mut app = app_at([play()]);
    app.add_systems(
        OnStackEnter(AiId::Patrol),
        |patrol: Top<Patrol>, mut numbers: Query<&mut Number>| {
            numbers.get_mut(patrol.entity()).unwrap().0 += 1;
        },
    );
    let spawn =
        |mut commands: Commands| _ = commands.spawn(StartStack::new(Patrol)).insert(Number(1));
    let not_finished = |stack: Single<&StateStack<Ai>>| assert!(!stack.is_finished());
    app.add_systems(Update, (spawn, not_finished).chain());
    assert_eq!(app.frame(), "enter Patrol");
    app.once(|number: Single<&Number>| assert_eq!(number.0, 2));
}

#[test]
fn a_query_finds_the_entities_in_a_state() {
    let mut app = quiet_app();
    app.world_mut().spawn((Number(1), StartStack::new(Patrol)));
    let chaser = app.world_mut().spawn((Number(2), chasing(20))).id();
    let staggered = app.world_mut().spawn((Number(3), chasing(30))).id();
    app.world_mut().spawn((Number(4), chasing(40), Name::new("filtered out")));
    app.once(move |mut commands: Commands| _ = commands.entity(staggered).interrupt_stack(Stagger));
    app.frame();

    app.once(move |mut chasers: TopQuery<Chase, &mut Number, Without<Name>>| {
        for (mut chase, mut number) in &mut chasers {
            (chase.stamina, number.0) = (number.0, chase.stamina);
        }
        assert!(chasers.iter().map(|(chase, number)| (chase.stamina, number.0)).eq([(2, 20)]));
        assert!(chasers.get_mut(chaser).is_some() && chasers.get_mut(staggered).is_none());
    });
    app.once(move |mut guards: StackQuery<Ai, (), Without<Name>>| {
        let stamina = guards.iter().map(|(ai, ())| ai.get::<Chase>().map(|it| it.stamina));
        assert!(stamina.eq([None, Some(2), Some(30)]));
        for (mut ai, ()) in &mut guards {
            assert_eq!(ai.as_top::<Chase>().is_some(), ai.entity() == chaser);
            if let Some(mut chase) = ai.as_stacked::<Chase>() {
                chase.next(Next::pop());
            }
        }
    });
    app.frame();
    assert_eq!([chaser, staggered].map(|it| app.ai(it)), ["Patrol", "Patrol > Stagger"]);
    assert_warned(&[]);
}

#[test]
fn parallel_requests_are_all_applied_in_one_order() {
    let mut app = quiet_app();
    let guards = Vec::from_iter(
        app.world_mut().spawn_batch((0..3000).map(|it| (Number(it), StartStack::new(Patrol)))),
    );
    app.frame();
    app.once(move |mut guards: TopQuery<Patrol, &Number>| {
        guards.par_for_each(|(mut patrol, number)| {
            if number.0 % 3 == 0 {
                patrol.next(Next::push(Chase { stamina: number.0 }));
            }
        });
    });
    app.world_mut().resource_mut::<Messages<StackMoved<Ai>>>().clear();
    app.frame();

    let moves = app.world().resource::<Messages<StackMoved<Ai>>>();
    let moved = Vec::from_iter(moves.get_cursor().read(moves).map(StackMoved::entity));
    let mut expected = Vec::from_iter(guards.into_iter().step_by(3));
    expected.sort_by_key(|entity| entity.index_u32());
    assert_eq!(moved, expected);
    assert!(moved.iter().all(|it| app.ai(*it) == "Patrol > Chase"));
}

#[test]
fn despawning_runs_the_exits_with_their_data() {
    let mut app = app_at([play()]);
    let guard = app.world_mut().spawn(chasing(8)).id();
    app.add_systems(OnStackExit(AiId::Chase), move |chase: Top<Chase>, mut commands: Commands| {
        assert_eq!((chase.entity(), chase.stack().depth()), (guard, 2));
        commands.spawn(Number(chase.stamina));
    });
    assert_eq!(app.frame(), "enter Patrol, pause Patrol, enter Chase");
    app.add_systems(Update, move |mut commands: Commands| commands.entity(guard).despawn());
    assert_eq!(app.frame(), "exit Chase, exit Patrol");
    app.once(|number: Single<&Number>| assert_eq!(number.0, 8));
    assert_warned(&[]);
}

#[test]
fn a_stack_that_never_started_has_no_exits() {
    let mut app = app_at([play()]);
    app.world_mut().spawn(StartStack::new(Patrol)).despawn();
    assert_eq!(app.frame(), "");
    assert_warned(&[]);
}

#[test]
fn removing_or_restarting_a_stack_runs_its_exits() {
    let mut app = app_at([play()]);
    let guard = app.guard();
    app.world_mut().entity_mut(guard).insert(chasing(1));
    assert_eq!(app.frame(), "exit Patrol, enter Patrol, pause Patrol, enter Chase");
    app.world_mut().entity_mut(guard).remove::<StateStack<Ai>>().insert(StartStack::new(Patrol));
    assert_eq!(app.frame(), "exit Chase, exit Patrol, enter Patrol");
    app.world_mut().entity_mut(guard).remove::<StateStack<Ai>>();
    assert_eq!(app.frame(), "exit Patrol");
    app.once(|guards: TopQuery<Patrol>| assert_eq!(guards.iter().count(), 0));
    assert_warned(&[]);
}

#[test]
fn a_transition_ends_though_a_schedule_disables_its_entity() {
    #[derive(Component)]
    struct Asleep;

    let mut app = bare_app();
    app.world_mut().register_disabling_component::<Asleep>();
    app.add_plugins(StateStackPlugin::<Ai>::for_entities());
    let [asleep, disabled] = [(); 2].map(|()| app.guard());
    app.add_systems(
        OnStackExit(AiId::Patrol),
        move |patrol: Top<Patrol>, mut commands: Commands| {
            let mut guard = commands.entity(patrol.entity());
            _ = if patrol.entity() == asleep {
                guard.insert(Asleep)
            } else {
                guard.insert(Disabled)
            };
        },
    );
    app.add_systems(OnStackEnter(AiId::Flee), |flee: Top<Flee>, mut log: ResMut<Log>| {
        log.0.push(flee.entity().to_string());
    });
    app.once(|mut all: TopQuery<Patrol>| {
        all.iter_mut().for_each(|(mut it, ())| it.next(Next::replace(Flee)))
    });
    assert_eq!(app.frame(), disabled.to_string());
    assert_eq!([asleep, disabled].map(|it| app.ai(it)), ["Flee"; 2]);
}

#[test]
fn the_app_and_entities_share_a_machine() {
    let mut app = app_at([play()]);
    let player_two = app.world_mut().spawn(StartStack::new(Title)).id();
    assert_eq!(app.frame(), "enter Title");
    app.once(move |play: Top<Play>| assert_ne!(play.entity(), player_two));
    app.world_mut().despawn(player_two);
    assert_eq!(app.frame(), "exit Title");
    app.once(|title: Option<Top<Title>>| assert!(title.is_none())).once(|_: Top<Play>| {});
}

#[test]
fn a_steady_frame_allocates_nothing() {
    use bevy_ecs::schedule::SingleThreadedExecutor;

    let mut app = quiet_app();
    app.world_mut().spawn_batch((0..50).map(|_| StartStack::new(Patrol)));
    app.add_systems(OnStackEnter(AiId::Chase), |mut chase: Top<Chase>| chase.stamina += 1);
    app.add_systems(OnStackResume(ScreenId::Title), |_: Top<Title>| {});
    app.add_systems(
        Update,
        (
            |mut all: TopQuery<Patrol>| {
                all.iter_mut().for_each(|(mut it, ())| it.next(Next::push(Chase { stamina: 0 })));
            },
            |mut all: TopQuery<Chase>| all.iter_mut().for_each(|(mut it, ())| it.next(Next::pop())),
            |mut title: Top<Title>| title.next(Next::interrupt(Paused)),
            (|mut paused: Top<Paused>| paused.next(Next::pop()))
                .run_if(is_visible(ScreenId::Title)),
        ),
    );
    app.init_resource::<StackCoverage<Ai>>();
    app.world_mut().spawn(ScopedTo(ScreenId::Title));
    (0..6).for_each(|_| app.update());
    // Bevy's other executor allocates a task for each system.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    (0..6).for_each(|_| app.update());

    let allocations = allocation_counter::measure(|| (0..10).for_each(|_| app.update()));
    assert_eq!(allocations.count_total, 0);
    assert_eq!(app.world().resource::<Messages<StackMoved<Ai>>>().len(), 100);
}

#[test]
fn an_entity_may_despawn_itself_on_entering_its_last_state() {
    let mut app = app_at([play()]);
    let guard = app.guard();
    app.init_resource::<StackCoverage<Ai>>();
    app.add_systems(OnStackEnter(AiId::Flee), move |mut commands: Commands| {
        commands.entity(guard).despawn()
    });
    assert_eq!(app.ask(guard, Next::<Patrol>::replace(Flee)), "exit Patrol, enter Flee, exit Flee");
    assert_eq!(app.world().resource::<StackCoverage<Ai>>().missed().len(), 2);
    assert_warned(&[]);
}

/// With no message to write, a transition that has no schedule is applied whole.
#[test]
fn a_schedule_runs_though_it_is_the_only_one_and_nothing_watches() {
    use bevy_ecs::schedule::ScheduleLabel;

    let cases = [
        (OnStackPause(AiId::Patrol).intern(), ["ran", "", "", ""]),
        (OnStackEnter(AiId::Chase).intern(), ["ran", "", "", ""]),
        (OnStackExit(AiId::Chase).intern(), ["", "ran", "", ""]),
        (OnStackResume(AiId::Patrol).intern(), ["", "ran", "", ""]),
        (OnStackExit(AiId::Patrol).intern(), ["", "", "ran", ""]),
        (OnStackEnter(AiId::Flee).intern(), ["", "", "ran", ""]),
        (OnStackPause(AiId::Flee).intern(), ["", "", "", "ran"]),
        (OnStackEnter(AiId::Stagger).intern(), ["", "", "", "ran"]),
    ];
    for (schedule, expected) in cases {
        let mut app = unwatched_app();
        let guard = app.guard();
        app.add_systems(schedule, |mut log: ResMut<Log>| log.0.push("ran".into()));
        let logs = [
            app.ask(guard, Next::<Patrol>::push(Chase { stamina: 0 })),
            app.ask(guard, Next::<Chase>::back()),
            app.ask(guard, Next::<Patrol>::replace(Flee)),
            app.ask(guard, Next::<Flee>::interrupt(Stagger)),
        ];
        assert_eq!(logs, expected, "{schedule:?}");
        assert_eq!(app.ai(guard), "Flee > Stagger");
    }
}

/// The plugin looks up a few entities that have asked, and walks the tables when many have.
#[test]
fn few_or_many_requests_move_just_the_entities_that_asked() {
    #[derive(Resource, Default)]
    struct Fled(u32);

    for every in [1, 2, 30] {
        let mut app = unwatched_app();
        app.init_resource::<Fled>();
        app.add_systems(OnStackEnter(AiId::Flee), |mut fled: ResMut<Fled>| fled.0 += 1);
        app.world_mut().spawn_batch((0..120).map(|it| (Number(it), StartStack::new(Patrol))));
        app.frame();
        app.once(move |mut guards: TopQuery<Patrol, &Number>| {
            guards.iter_mut().for_each(|(mut patrol, number)| match number.0 % (2 * every) {
                0 => patrol.next(Next::push(Chase { stamina: 0 })),
                rest if rest == every => patrol.next(Next::replace(Flee)),
                _ => {}
            });
        });
        app.frame();

        assert_eq!(app.world().resource::<Fled>().0, 60 / every);
        app.once(move |mut chasers: TopQuery<Chase, &Number>| {
            let numbers = chasers.iter_mut().fold(0, |sum, (_, number)| sum + number.0);
            assert_eq!(numbers, (0..120).filter(|it| it % (2 * every) == 0).sum::<u32>());
        });
        app.once(move |stacks: Query<&StateStack<Ai>>| {
            let moved = stacks.iter().filter(|it| it.to_string() != "Patrol");
            assert_eq!(moved.count() as u32, 120 / every);
        });
    }
}
