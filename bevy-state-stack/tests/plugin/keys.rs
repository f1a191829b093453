//! One message reaches one state.

use std::time::Duration;

use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use crate::fixture::*;

#[derive(Message)]
struct Key(char);

fn play_keys(mut play: Top<Play>, mut keys: TopMessages<Play, Key>, mut log: ResMut<Log>) {
    for Key(key) in keys.read() {
        log.0.push(format!("Play {key}"));
        if *key == '!' {
            play.next(Next::interrupt(Paused));
        }
    }
}

fn paused_keys(mut paused: Top<Paused>, mut keys: TopMessages<Paused, Key>, mut log: ResMut<Log>) {
    for Key(key) in keys.read() {
        log.0.push(format!("Paused {key}"));
        if *key == '!' {
            paused.next(Next::pop());
        }
    }
}

#[test]
fn each_key_reaches_the_state_that_was_on_top_also_while_time_is_paused() {
    for frames_between in [1, 2, 30] {
        let mut app = bare_app();
        app.add_plugins((TimePlugin, StateStackPlugin::new(Title)))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)))
            .add_message::<Key>()
            .add_systems(OnStackEnter(ScreenId::Paused), |mut it: ResMut<Time<Virtual>>| it.pause())
            .add_systems(OnStackExit(ScreenId::Paused), |mut it: ResMut<Time<Virtual>>| {
                it.unpause()
            })
            .add_systems(Update, (play_keys, paused_keys))
            .frame();
        let target = ScreenStack::from_states([play()]).unwrap();
        app.world_mut().commands().navigate_stack(target, |_, _| false);
        app.frame();
        for key in "a!b!c".chars() {
            app.world_mut().write_message(Key(key));
            (0..frames_between).for_each(|_| app.update());
        }
        assert_eq!(app.frame(), "Play a, Play !, Paused b, Paused !, Play c");
    }
}
