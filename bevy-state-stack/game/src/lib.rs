//! Collect the coins and dodge the guards. One stack runs the screens, and each guard has another.

mod briefing;
mod guards;
mod level;
mod menus;
pub mod screens;

use bevy::prelude::*;
use bevy_state_stack::prelude::*;

use crate::screens::ScreenId;

pub fn plugin(app: &mut App) {
    app.add_plugins((screens::plugin, briefing::plugin, menus::plugin))
        .add_plugins((level::plugin, guards::plugin));
}

/// The exit schedule runs however the pause ends. That of resuming `Play` does not, on giving up.
pub fn stop_time_while_paused(app: &mut App) {
    app.add_systems(OnStackEnter(ScreenId::Paused), |mut time: ResMut<Time<Virtual>>| time.pause())
        .add_systems(OnStackExit(ScreenId::Paused), |mut time: ResMut<Time<Virtual>>| {
            time.unpause()
        });
}
