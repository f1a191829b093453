//! An earlier copy of a stack is put back.

use crate::fixture::*;

fn restore(app: &mut App, checkpoint: ScreenStack) {
    app.world_mut().commands().restore_stack::<Screen, _>(checkpoint);
    app.world_mut().flush();
}

#[test]
fn systems_follow_the_restored_top_at_once_and_no_schedule_runs() {
    let mut app = app_at([Play { score: 7 }.into()]);
    let level = app.world_mut().spawn(ScopedTo(ScreenId::Play)).id();
    let checkpoint = app.screens();
    app.once(|mut play: Top<Play>| {
        play.score = 9;
        play.next(Next::push(Bag { page: 1 }));
    });
    app.frame();
    let menu = app.world_mut().spawn(ScopedTo(ScreenId::Bag)).id();
    app.once(|mut bag: Top<Bag>| bag.next(Next::push(Confirm)));

    restore(&mut app, checkpoint);
    app.once(|play: Top<Play>| assert_eq!(play.score, 7));
    assert_eq!([level, menu].map(|it| app.world().get_entity(it).is_ok()), [true, false]);
    app.add_systems(Update, note("playing").run_if(on_top(ScreenId::Play)));
    assert_eq!(app.frame(), "playing");
    assert_warned(&[]);
}

#[test]
fn an_entity_is_rolled_back_too() {
    let mut app = app_at([play()]);
    let guard = app.guard();
    let checkpoint = AiStack::clone(app.world().get::<StateStack<Ai>>(guard).unwrap());
    app.ask::<Patrol>(guard, Next::replace(Flee));
    app.world_mut().commands().entity(guard).restore_stack::<Ai, _>(checkpoint);
    app.world_mut().flush();
    assert_eq!(app.ask::<Patrol>(guard, Next::replace(Flee)), "exit Patrol, enter Flee");
}
