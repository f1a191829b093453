//! `Top`, `Stacked`, the run conditions and the host's commands.

use crate::fixture::*;

#[test]
fn a_system_runs_only_while_its_state_is_on_top() {
    let mut app = app_at([play()]);
    app.add_systems(Update, |mut play: Top<Play>| play.score += 1);
    app.frame();
    app.once(|mut commands: Commands| _ = commands.interrupt_stack(Paused)).frame();
    assert_eq!(app.screens().get(), Some(&Play { score: 2 }));
    app.frame();
    assert_eq!(app.screens().get(), Some(&Play { score: 2 }));
    app.once(|mut paused: Top<Paused>| paused.next(Next::pop())).frame();
    app.frame();
    assert_eq!(app.screens().get(), Some(&Play { score: 3 }));
    assert_warned(&[]);
}

#[test]
fn an_optional_state_never_skips() {
    let mut app = app_at([play(), bag(1)]);
    app.once(|play: Option<Top<Play>>| assert!(play.is_none()));
    app.once(|play: Option<Stacked<Play>>| assert!(play.is_some()));
    app.once(|title: Option<Stacked<Title>>| assert!(title.is_none()));
}

#[test]
fn an_observer_can_move_the_stack() {
    #[derive(Event)]
    struct Clicked;

    let mut app = bare_app();
    app.add_observer(|_: On<Clicked>, mut title: Top<Title>| {
        title.next(Next::replace(Play { score: 0 }))
    });
    app.add_plugins(StateStackPlugin::new(Title)).frame();
    for _ in 0..2 {
        app.world_mut().trigger(Clicked);
        app.frame();
        assert_eq!(app.screens().to_string(), "Play");
    }
    assert_warned(&[]);
}

#[test]
fn one_key_press_is_seen_by_one_state() {
    let mut app = app_at([play(), bag(1), bag(2)]);
    let close_bag = |mut bag: Top<Bag>| bag.next(Next::pop());
    let open_bag = |mut play: Top<Play>| play.next(Next::push(Bag { page: 1 }));
    app.add_systems(Update, (close_bag, open_bag).chain());
    assert_eq!(app.frame(), "exit Bag, resume Bag");
    assert_eq!(app.frame(), "exit Bag, resume Play");
    assert_eq!(app.frame(), "pause Play, enter Bag");
}

#[test]
fn the_run_conditions_tell_top_stacked_and_visible_apart() {
    fn holding(states: Vec<Screen>) -> String {
        let mut app = app_at(states);
        let log = |word: &'static str| move |mut log: ResMut<Log>| log.0.push(word.into());
        let id = ScreenId::Play;
        let systems = (
            log("top").run_if(on_top(id)),
            log("visible").run_if(is_visible(id)),
            log("stacked").run_if(on_stack(id)),
        );
        app.add_systems(Update, systems.chain()).frame()
    }

    assert_eq!(holding(vec![play()]), "top, visible, stacked");
    assert_eq!(holding(vec![play(), Intro.into(), Paused.into()]), "visible, stacked");
    assert_eq!(holding(vec![play(), bag(1), Paused.into()]), "stacked");
    assert_eq!(holding(vec![Title.into()]), "");
    assert_eq!(holding(vec![]), "");
}

#[test]
fn the_stack_is_followed_with_no_schedule_in_use() {
    let mut app = unwatched_app();
    app.add_systems(Update, |mut title: Top<Title>| title.next(Next::replace(Play { score: 0 })));
    app.add_systems(PostUpdate, |mut play: Top<Play>| play.score += 1).frame();
    assert_eq!(app.screens().get(), Some(&Play { score: 1 }));
}

#[test]
fn a_state_reaches_those_below() {
    let mut app = app_at([play(), bag(1), bag(2)]);
    app.once(|mut bag: Top<Bag>| {
        bag.within::<Play>().score = u32::from(bag.page);
        bag.stacked_mut::<Play>().unwrap().score += 10;
        assert!(bag.stacked_mut::<Title>().is_none());
        assert_eq!(bag.stack().to_string(), "Play > Bag > Bag");
    });
    assert_eq!(app.screens().get(), Some(&Play { score: 12 }));
}

#[test]
fn a_covered_state_acts_even_under_an_interrupt() {
    let mut app = app_at([play(), bag(1), Paused.into()]);
    app.once(|mut play: Stacked<Play>| {
        play.score = 7;
        play.next(Next::stay());
    });
    assert_eq!(app.frame(), "");
    app.once(|mut play: Stacked<Play>| play.next(Next::uncover()));
    assert_eq!(app.frame(), "exit Paused, exit Bag, resume Play");
    assert_eq!(app.screens().get(), Some(&Play { score: 7 }));
    assert_warned(&[]);
}

#[test]
fn the_host_interrupts_resets_and_quits() {
    let mut app = app_at([play()]);
    app.once(|mut commands: Commands| _ = commands.interrupt_stack(Paused).interrupt_stack(Paused));
    assert_eq!(app.frame(), "pause Play, enter Paused");
    app.once(|mut commands: Commands| _ = commands.quit_stack::<Screen>());
    assert_eq!(app.frame(), "exit Paused, exit Play");
    app.once(|stack: Single<&StateStack<Screen>>| assert!(stack.is_finished()));
    app.once(|mut commands: Commands| _ = commands.reset_stack(Title));
    assert_eq!(app.frame(), "enter Title");
    assert_warned(&[]);
}

#[test]
fn navigating_keeps_what_is_the_same() {
    let mut app = app_at([Play { score: 5 }.into(), bag(1), Confirm.into()]);
    app.once(|mut commands: Commands| {
        let link = ScreenStack::from_states([play(), bag(2), bag(3)]).unwrap();
        commands.navigate_stack(link, |old, new| old.id() == ScreenId::Play || old == new);
    });
    assert_eq!(app.frame(), "exit Confirm, exit Bag, enter Bag, pause Bag, enter Bag");
    assert!(app.screens().iter().eq(&[Play { score: 5 }.into(), bag(2), bag(3)]));
}

#[test]
fn a_serde_save_loads_with_its_schedules() {
    let saved = ron::to_string(&app_at([Play { score: 9 }.into(), bag(2)]).screens()).unwrap();
    let mut app = app_at([Title.into()]);
    let loaded: ScreenStack = ron::from_str(&saved).unwrap();
    app.world_mut().commands().navigate_stack(loaded, |_, _| false);
    app.world_mut().flush();
    assert_eq!(app.frame(), "exit Title, enter Play, pause Play, enter Bag");
    assert_eq!(app.screens().get(), Some(&Play { score: 9 }));
}

#[test]
fn a_push_past_at_most_is_refused() {
    let mut app = app_at([play(), bag(1), bag(2), bag(3)]);
    assert_eq!(app.once(|mut bag: Top<Bag>| bag.next(Next::push(Bag { page: 4 }))).frame(), "");
    assert_eq!(app.once(|mut bag: Top<Bag>| bag.next(Next::pop())).frame(), "exit Bag, resume Bag");
}

#[test]
fn a_machine_leaves_its_output() {
    let mut app = app_at([play()]);
    assert_eq!(app.once(|mut play: Top<Play>| play.next(Next::quit_with(3))).frame(), "exit Play");
    app.once(|mut stack: Single<&mut StateStack<Screen>>| assert_eq!(stack.take_output(), Some(3)));
}

#[test]
fn messages_and_coverage_hear_each_transition() {
    let mut app = quiet_app();
    app.init_resource::<StackCoverage<Screen>>();
    app.add_systems(
        PostUpdate,
        |mut moves: MessageReader<StackMoved<Screen>>, mut log: ResMut<Log>| {
            log.0.extend(moves.read().map(|moved| moved.transition().to_string()));
        },
    );
    assert_eq!(app.frame(), "-reset-> Title");
    app.once(|mut title: Top<Title>| title.next(Next::replace_path((Play { score: 0 }, Intro))));
    assert_eq!(app.frame(), "Title -replace-> Play, Play -push-> Intro");

    let coverage = app.world().resource::<StackCoverage<Screen>>();
    let taken = Screen::GRAPH.edges().filter(|edge| coverage.missed().all(|it| it != *edge));
    let taken = Vec::from_iter(taken.map(|edge| edge.to_string()));
    assert_eq!(taken, ["Title -replace-> Play", "Play -push-> Intro"]);
}

#[test]
fn a_shared_state_names_its_machine() {
    struct Idle(u8);

    #[state_machine(driven)]
    enum Door {
        #[state(initial, shared)]
        Idle(Idle),
    }

    #[state_machine(driven)]
    enum Lift {
        #[state(initial, shared)]
        Idle(Idle),
    }

    let mut app = bare_app();
    app.add_plugins((
        StateStackPlugin::<Door>::new(Idle(1)),
        StateStackPlugin::<Lift>::new(Idle(2)),
    ));
    app.update();
    app.once(|mut door: Top<Idle, Door>, lift: Top<Idle, Lift>| {
        assert_eq!((door.0, lift.0), (1, 2));
        door.next(Next::quit());
    });
    app.update();
    app.once(|door: Option<Top<Idle, Door>>, _: Top<Idle, Lift>| assert!(door.is_none()));
}
