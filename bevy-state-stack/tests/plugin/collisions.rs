//! Several requests for one stack in one frame.

use crate::fixture::*;

fn pause(mut commands: Commands) {
    commands.interrupt_stack(Paused);
}

fn leave(mut play: Stacked<Play>) {
    play.next(Next::replace(Title));
}

fn open_bag(mut play: Top<Play>) {
    play.next(Next::push(Bag { page: 1 }));
}

fn close_bag(mut bag: Top<Bag>) {
    bag.next(Next::pop());
}

#[test]
fn a_pause_and_a_death_lose_neither_in_any_order() {
    let pause_itself = |mut play: Top<Play>| play.next(Next::interrupt(Paused));
    let orders: [&dyn Fn(&mut App) -> &mut App; 4] = [
        &|app| app.once(pause).once(leave),
        &|app| app.once(leave).once(pause),
        &|app| app.once(pause_itself).once(leave),
        &|app| app.once(leave).once(pause_itself),
    ];
    for ask in orders {
        let mut app = app_at([play()]);
        ask(&mut app).frame();
        assert_eq!(app.screens().to_string(), "Title > Paused");
        assert_warned(&[]);
    }
}

#[test]
fn a_request_waits_for_a_newer_state_to_close() {
    for is_leaving_first in [true, false] {
        let mut app = app_at([play()]);
        _ = match is_leaving_first {
            true => app.once(leave).once(open_bag),
            false => app.once(open_bag).once(leave),
        };
        assert_eq!(app.frame(), "pause Play, enter Bag");
        assert_eq!(app.frame(), "");
        assert_eq!(app.once(close_bag).frame(), "exit Bag, resume Play, exit Play, enter Title");
        assert_warned(&[]);
    }
}

#[test]
fn closing_all_menus_spares_an_interrupt_of_the_same_frame() {
    let mut app = app_at([play(), bag(1)]);
    app.once(pause).once(|mut play: Stacked<Play>| play.next(Next::uncover())).frame();
    assert_eq!(app.screens().to_string(), "Play > Bag > Paused");
    app.once(|mut paused: Top<Paused>| paused.next(Next::pop())).frame();
    assert_eq!(app.screens().to_string(), "Play");
}

#[test]
fn of_what_a_system_asks_in_each_frame_while_it_waits_the_last_counts() {
    let mut app = app_at([play()]);
    app.once(|mut play: Top<Play>| play.next(Next::push(Intro)));
    app.add_systems(Update, |mut play: Stacked<Play>, mut page: Local<u8>| {
        *page += 1;
        if *page <= 3 {
            play.next(Next::push(Bag { page: *page }));
        }
    });
    (0..3).for_each(|_| app.update());
    app.once(|mut intro: Top<Intro>| intro.next(Next::pop())).frame();
    assert_eq!(app.screens().get(), Some(&Bag { page: 3 }));
    assert_eq!(app.once(close_bag).frame(), "exit Bag, resume Play");
    assert_warned(&[]);
}

#[test]
fn pushes_that_cannot_differ_are_one_and_others_each_have_their_turn() {
    let mut app = app_at([play()]);
    app.once(|mut play: Top<Play>| play.next(Next::push(Intro)));
    app.once(|mut play: Top<Play>| (0..2).for_each(|_| play.next(Next::push(Intro))));
    for page in [1, 2] {
        app.once(move |mut play: Top<Play>| play.next(Next::push(Bag { page })));
    }
    let mut seen = Vec::new();
    for _ in 0..4 {
        app.frame();
        seen.extend(app.screens().top().cloned());
        app.once(|mut commands: Commands| _ = commands.back_stack::<Screen>());
    }
    assert_eq!(seen, [Intro.into(), bag(1), bag(2), play()]);
    assert_warned(&[]);
}

#[test]
fn a_system_in_the_fixed_step_asks_once_however_many_steps_a_frame_has() {
    let mut app = app_at([play()]);
    app.add_systems(FixedUpdate, open_bag);
    (0..3).for_each(|_| app.world_mut().run_schedule(bevy_app::FixedMain));
    app.frame();
    assert_eq!(app.once(close_bag).frame(), "exit Bag, resume Play");
}

#[test]
fn the_higher_state_goes_first() {
    let mut app = app_at([play(), bag(1)]);
    app.once(|mut play: Stacked<Play>| play.next(Next::push(Bag { page: 2 }))).once(close_bag);
    assert_eq!(app.frame(), "exit Bag, resume Play, pause Play, enter Bag");
    assert_eq!(app.screens().get(), Some(&Bag { page: 2 }));
    assert_warned(&[]);
}

#[test]
fn a_state_that_has_left_moves_no_other_of_its_kind() {
    let mut app = app_at([play(), bag(1), bag(2)]);
    app.add_systems(OnStackExit(ScreenId::Bag), close_bag);
    assert_eq!(app.once(close_bag).frame(), "exit Bag, resume Bag");
    assert_warned(&[]);
}

#[test]
fn two_ways_out_of_one_state_name_the_one_that_is_dropped() {
    let mut app = app_at([play()]);
    app.once(|mut play: Top<Play>| play.next(Next::quit_with(1))).once(leave).frame();
    assert_warned(&[
        "the `replace` that `Play` asked for at *collisions.rs:10:* it has left since",
    ]);
}

#[test]
fn a_request_from_a_pause_schedule_or_the_middle_of_a_path_waits() {
    use bevy_ecs::schedule::ScheduleLabel;

    for schedule in [OnStackEnter(ScreenId::Play).intern(), OnStackPause(ScreenId::Play).intern()] {
        let mut app = app_at([Title.into()]);
        app.add_systems(schedule, leave);
        app.once(|mut it: Top<Title>| it.next(Next::replace_path((Play { score: 0 }, Intro))));
        assert_eq!(app.frame(), "exit Title, enter Play, pause Play, enter Intro");
        app.once(|mut intro: Top<Intro>| intro.next(Next::pop())).frame();
        assert_eq!(app.screens().to_string(), "Title");
        assert_warned(&[]);
    }
}

#[test]
fn an_answer_goes_before_a_request_from_resuming() {
    let mut app = app_at([play(), bag(1), Confirm.into()]);
    let ask_again = |mut bag: Top<Bag>| bag.next(Next::push(Confirm));
    app.add_systems(OnStackResume(ScreenId::Bag), ask_again);
    app.once(|mut confirm: Top<Confirm>| confirm.next(Next::pop_with(true))).frame();
    assert_eq!(app.screens().to_string(), "Play");
}

#[test]
fn one_back_button_cancels_pops_and_stays_at_the_bottom() {
    let mut app = app_at([play(), bag(1), Confirm.into()]);
    let mut back = || app.once(|mut it: Commands| _ = it.back_stack::<Screen>()).frame();
    assert_eq!(back(), "exit Confirm, resume Bag, answer false on page 1");
    assert_eq!(back(), "exit Bag, resume Play");
    assert_eq!(back(), "");
}

#[test]
fn the_back_button_leaves_a_question_that_has_no_cancel() {
    #[state_machine(driven)]
    enum Quiz {
        #[state(initial, push(Ask))]
        Host,
        #[state(returns = bool)]
        Ask,
    }
    impl QuizOnReturn<Ask> for Host {}

    let mut app = bare_app();
    app.add_plugins(StateStackPlugin::new(Host)).frame();
    app.once(|mut host: Top<Host>| host.next(Next::push(Ask))).frame();
    app.once(|mut commands: Commands| _ = commands.back_stack::<Quiz>()).frame();
    assert_eq!(stack_of::<Quiz>(&mut app), "Host > Ask");
}
