//! The thief and the coins.

use bevy::prelude::*;
use bevy_state_stack::prelude::*;

use crate::menus::line;
use crate::screens::{Play, ScreenId};

const ROOM: Vec2 = Vec2::new(380.0, 210.0);
const SPEED: f32 = 220.0;
pub const REACH: f32 = 22.0;

#[derive(Component)]
pub struct Thief;

#[derive(Component)]
struct Coin;

#[derive(Component)]
struct Score;

pub fn plugin(app: &mut App) {
    app.add_systems(OnStackEnter(ScreenId::Play), spawn_level)
        .add_systems(Update, (walk.run_if(on_top(ScreenId::Play)), collect_coins).chain());
}

/// Stays through a pause, hides under the options, and goes with the level.
pub fn of_the_level() -> impl Bundle {
    (ScopedTo(ScreenId::Play), WhileHidden(Visibility::Hidden))
}

pub fn square(color: Color, size: f32, at: Vec2) -> impl Bundle {
    (Sprite::from_color(color, Vec2::splat(size)), Transform::from_translation(at.extend(0.0)))
}

fn spawn_level(mut commands: Commands) {
    let thief = square(Color::srgb(0.3, 0.8, 1.0), 22.0, Vec2::new(-340.0, 0.0));
    commands.spawn((Thief, thief, of_the_level()));
    for number in 1..=6 {
        commands.spawn((
            Coin,
            square(Color::srgb(1.0, 0.85, 0.2), 12.0, spot(number)),
            of_the_level(),
        ));
    }
    let corner =
        Node { position_type: PositionType::Absolute, left: px(12), top: px(8), ..default() };
    commands.spawn((Score, corner, line("", 18.0), of_the_level()));
}

/// Spreads any number of coins evenly over the room.
fn spot(number: u32) -> Vec2 {
    ((Vec2::new(0.754_877, 0.569_84) * number as f32).fract() * 2.0 - 1.0) * ROOM
}

fn walk(
    mut thief: Single<&mut Transform, With<Thief>>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let heading = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    let at = thief.translation.xy() + heading.normalize_or_zero() * SPEED * time.delta_secs();
    thief.translation = at.clamp(-ROOM, ROOM).extend(0.0);
}

fn collect_coins(
    mut play: Top<Play>,
    thief: Single<&Transform, With<Thief>>,
    mut coins: Query<&mut Transform, (With<Coin>, Without<Thief>)>,
    mut score: Single<&mut Text, With<Score>>,
) {
    for mut coin in &mut coins {
        if coin.translation.distance(thief.translation) < REACH {
            play.coins += 1;
            coin.translation = spot(6 + play.coins).extend(0.0);
        }
    }
    score.set_if_neq(Text(format!("{} coins    Arrows move, Space stuns, Esc pauses", play.coins)));
}
