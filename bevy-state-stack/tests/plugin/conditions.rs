//! Read-only parameters, and run conditions and observers that can never run.

use crate::fixture::*;

#[test]
fn read_only_parameters_stand_beside_each_other() {
    let mut app = app_at([play(), bag(4)]);
    app.once(|bag: TopRef<Bag>, play: StackedRef<Play>, all: Single<&StateStack<Screen>>| {
        assert_eq!((bag.page, play.score, all.depth()), (4, 0, 2));
    });
    assert!(app.world_mut().run_system_once(|_: TopRef<Play>| {}).is_err());
}

#[test]
fn two_readers_may_run_in_parallel() {
    let mut app = app_at([play()]);
    let mut access = || IntoSystem::into_system(|_: TopRef<Play>| {}).initialize(app.world_mut());
    assert!(access().is_compatible(&access()));
}

#[test]
fn a_condition_can_be_shared_among_systems() {
    let mut app = app_at([play()]);
    app.add_systems(Update, (note("a"), note("a")).distributive_run_if(on_top(ScreenId::Play)));
    assert_eq!(app.frame(), "a, a");
}

#[test]
fn what_can_never_run_is_named_once() {
    let mut app = app_at([play()]);
    app.add_systems(Update, note("never").run_if(on_top(AiId::Patrol)));
    app.add_systems(OnStackEnter(ScreenId::Bag), note("never").run_if(on_top(ScreenId::Play)));
    app.add_observer(|_: On<Add<Name>>, _: Top<Chase>| unreachable!());
    assert_warned(&["a system for `Chase` never runs: * `TopQuery<Chase>`"]);
    app.once(|mut play: Top<Play>| play.next(Next::push(Bag { page: 1 })));
    assert_eq!(app.frame() + &app.frame(), "pause Play, enter Bag");
    assert_warned(&["on `Patrol` is always false: * `TopQuery`", "on `Play` * use `on_stack`"]);
}
