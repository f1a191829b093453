//! The explorer plays the real game, with no window.

use bevy::input::keyboard::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_state_stack::explorer::{PlayerInput, explore_app};
use bevy_state_stack::prelude::*;
use game::screens::{Screen, ScreenId};
use state_stack_test::Report;

fn explore(pause: fn(&mut App)) -> Report<ScreenId, PlayerInput> {
    let build = |app: &mut App| {
        app.add_plugins((TaskPoolPlugin::default(), game::plugin, pause));
        app.add_message::<WindowFocused>();
    };
    explore_app::<Screen>(build, [Enter, Escape, Space, KeyO, KeyQ, KeyY, ArrowRight])
        .home(ScreenId::Title)
        .run()
}

#[test]
fn every_screen_is_reached_and_none_is_a_trap() {
    explore(game::stop_time_while_paused).assert_clean();
}

#[test]
fn time_that_stays_paused_after_giving_up_is_found() {
    let report = explore(|app| {
        let (pause, resume) = (OnStackEnter(ScreenId::Paused), OnStackResume(ScreenId::Play));
        app.add_systems(pause, |mut time: ResMut<Time<Virtual>>| time.pause());
        app.add_systems(resume, |mut time: ResMut<Time<Virtual>>| time.unpause());
    });
    let [finding] = report.findings() else { panic!("{report}") };
    assert!(finding.to_string().contains("`Caption` looks like a trap"), "{report}");
    assert!(finding.to_string().contains("Play > Paused > Confirm"), "{report}");
}
