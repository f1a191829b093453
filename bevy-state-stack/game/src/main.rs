//! Opens the game in a window.

use bevy::prelude::*;

fn main() -> AppExit {
    let window = Window { title: "Coin Heist".into(), resolution: (800, 500).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((game::plugin, game::stop_time_while_paused))
        .insert_resource(ClearColor(Color::srgb(0.08, 0.09, 0.12)))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .run()
}
