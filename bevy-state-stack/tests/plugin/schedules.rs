//! The four schedules: their order, their timing and what they see.

use crate::fixture::*;

#[test]
fn the_first_state_enters_after_startup_and_before_update() {
    let mut app = app();
    app.add_systems(PostStartup, |mut log: ResMut<Log>| log.0.push("startup".into()));
    app.add_systems(Update, |_: Top<Title>, mut log: ResMut<Log>| log.0.push("update".into()));
    assert_eq!(app.frame(), "startup, enter Title, update");
}

#[test]
fn they_run_in_the_order_of_the_hooks() {
    let mut app = app_at([Title.into()]);
    app.once(|mut it: Top<Title>| it.next(Next::replace_path((Play { score: 0 }, Intro))));
    assert_eq!(app.frame(), "exit Title, enter Play, pause Play, enter Intro");
    app.once(|mut it: Top<Intro>| it.next(Next::back()));
    assert_eq!(app.frame(), "exit Intro, resume Play");
    app.once(|mut it: Top<Play>| it.next(Next::push(Bag { page: 1 })));
    assert_eq!(app.frame(), "pause Play, enter Bag");
    app.once(|mut it: Top<Bag>| it.next(Next::interrupt(Paused)));
    assert_eq!(app.frame(), "pause Bag, enter Paused");
    app.once(|mut it: Top<Paused>| it.next(Next::reset(Title)));
    assert_eq!(app.frame(), "exit Paused, exit Bag, exit Play, enter Title");
    assert_warned(&[]);
}

#[test]
fn they_run_in_the_frame_of_the_request_before_post_update() {
    let mut app = app_at([play()]);
    app.add_systems(Update, |mut play: Top<Play>| play.next(Next::push(Intro)));
    app.add_systems(PostUpdate, |_: Top<Intro>, mut log: ResMut<Log>| log.0.push("layout".into()));
    assert_eq!(app.frame(), "pause Play, enter Intro, layout");
}

#[test]
fn they_see_the_data_and_the_stack_of_their_step() {
    let mut app = quiet_app();
    let report = |hook: &'static str| {
        move |mut bag: Top<Bag>, mut log: ResMut<Log>| {
            log.0.push(format!("{hook} {} in {}", bag.page, bag.stack()));
            bag.page += 10;
        }
    };
    app.add_systems(OnStackEnter(ScreenId::Bag), report("enter"))
        .add_systems(OnStackPause(ScreenId::Bag), report("pause"))
        .add_systems(OnStackResume(ScreenId::Bag), report("resume"))
        .add_systems(OnStackExit(ScreenId::Bag), report("exit"));
    app.once(|mut commands: Commands| {
        let target = ScreenStack::from_states([play(), bag(1), bag(2)]).unwrap();
        commands.navigate_stack(target, |_, _| false);
    });
    assert_eq!(
        app.frame(),
        "enter 1 in Play > Bag, pause 11 in Play > Bag, enter 2 in Play > Bag > Bag"
    );
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop()));
    assert_eq!(app.frame(), "exit 12 in Play > Bag > Bag, resume 21 in Play > Bag");
}

#[test]
fn queries_and_run_conditions_see_the_step_too() {
    let mut app = app_at([play(), bag(1), Paused.into()]);
    let report = |stack: Single<&StateStack<Screen>>, mut log: ResMut<Log>| {
        log.0.push(format!("({})", *stack));
    };
    let report = report.run_if(on_top(ScreenId::Bag)).run_if(not(on_stack(ScreenId::Paused)));
    app.add_systems(OnStackExit(ScreenId::Bag), report);
    app.once(|mut paused: Top<Paused>| paused.next(Next::quit()));
    assert!(app.frame().contains("(Play > Bag)"));
}

#[test]
fn a_system_added_later_runs() {
    let mut app = quiet_app();
    app.frame();
    app.add_systems(OnStackExit(ScreenId::Title), |mut log: ResMut<Log>| log.0.push("late".into()));
    assert_eq!(app.once(|mut title: Top<Title>| title.next(Next::quit())).frame(), "late");
}

#[test]
fn a_request_from_an_enter_schedule_follows_in_the_same_frame() {
    let mut app = app_at([play()]);
    app.add_systems(OnStackEnter(ScreenId::Intro), |mut intro: Top<Intro>| intro.next(Next::pop()));
    app.once(|mut play: Top<Play>| play.next(Next::push(Intro)));
    assert_eq!(app.frame(), "pause Play, enter Intro, exit Intro, resume Play");
    assert_warned(&[]);
}

#[test]
fn applying_requests_inside_a_schedule_changes_nothing() {
    let mut app = app_at([play()]);
    let skip = |mut intro: Top<Intro>| intro.next(Next::pop());
    let apply = |world: &mut World| _ = world.try_run_schedule(StackTransitions);
    app.add_systems(OnStackEnter(ScreenId::Intro), (skip, apply).chain());
    app.once(|mut play: Top<Play>| play.next(Next::push(Intro)));
    assert_eq!(app.frame(), "pause Play, enter Intro, exit Intro, resume Play");
}

#[test]
fn paths_results_and_covered_states_reach_their_schedules_though_nothing_watches() {
    let mut app = unwatched_app();
    let log = |word: &'static str| move |mut log: ResMut<Log>| log.0.push(word.into());
    app.add_systems(OnStackEnter(ScreenId::Intro), log("in"))
        .add_systems(OnStackExit(ScreenId::Intro), log("out"))
        .frame();
    app.once(|mut it: Top<Title>| it.next(Next::replace_path((Play { score: 0 }, Intro))));
    assert_eq!(app.frame(), "in");
    assert_eq!(
        app.once(|mut it: Stacked<Play>| it.next(Next::push(Bag { page: 1 }))).frame(),
        "out"
    );
    app.once(|mut it: Top<Bag>| it.next(Next::push(Confirm))).frame();
    assert_eq!(
        app.once(|mut it: Top<Confirm>| it.next(Next::back())).frame(),
        "answer false on page 1"
    );
}
