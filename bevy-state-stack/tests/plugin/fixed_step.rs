//! One machine in the fixed timestep, beside one that is not.

use std::time::Duration;

use bevy_time::{TimePlugin, TimeUpdateStrategy};

use crate::fixture::*;

fn app_with_frames_of(milliseconds: u64) -> App {
    let mut app = bare_app();
    app.add_plugins((TimePlugin, StateStackPlugin::new(Title)))
        .add_plugins(StateStackPlugin::new(Patrol).in_fixed_step())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds)));
    app
}

#[test]
fn the_steps_of_a_fixed_machine_do_not_depend_on_the_frame_rate() {
    let story = |milliseconds| {
        let mut app = app_with_frames_of(milliseconds);
        let patrol = |mut it: Top<Patrol>| it.next(Next::push(Chase { stamina: 2 }));
        let chase = |mut it: Top<Chase>| match it.stamina {
            0 => it.next(Next::pop()),
            _ => it.stamina -= 1,
        };
        app.add_systems(FixedUpdate, (patrol.pipe(note("p")), chase.pipe(note("c"))).chain());
        let story = String::from_iter((0..200).map(|_| app.frame())).replace(", ", "");
        story[..12].to_owned()
    };
    assert_eq!([3, 16, 100].map(story), ["pcccpcccpccc"; 3]);
    assert_warned(&[]);
}

#[test]
fn a_key_reaches_one_screen_whether_or_not_a_fixed_step_runs() {
    #[derive(Resource)]
    struct Escape;

    for (milliseconds, wait) in [7, 16].into_iter().flat_map(|ms| (1..8).map(move |it| (ms, it))) {
        let mut app = app_with_frames_of(milliseconds);
        let open = |mut it: Top<Title>, _: If<Res<Escape>>| it.next(Next::interrupt(Paused));
        let close = |mut it: Top<Paused>, _: If<Res<Escape>>| it.next(Next::pop());
        app.add_systems(PreUpdate, open).add_systems(Update, close);
        (0..wait).for_each(|_| app.update());
        app.insert_resource(Escape).update();
        assert_eq!(app.screens().to_string(), "Title > Paused");
    }
}
