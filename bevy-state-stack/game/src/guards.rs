//! Enemy AI. A guard that is stunned in a chase takes it up again, and then its patrol.

use bevy::prelude::*;
use bevy_state_stack::prelude::*;

use crate::level::{REACH, Thief, of_the_level, square};
use crate::screens::{Difficulty, GameOver, Play, ScreenId};

const SIGHT: f32 = 150.0;

#[state_machine(driven)]
enum Ai {
    #[state(initial, push(Chase))]
    Patrol {
        to: Vec2,
        from: Vec2,
    },
    Chase,
    #[state(interrupt)]
    Stunned {
        seconds: f32,
    },
}

#[derive(Component)]
struct Guard;

type ThiefAt<'w, 's> = Single<'w, 's, &'static Transform, (With<Thief>, Without<Guard>)>;

pub fn plugin(app: &mut App) {
    app.add_plugins(StateStackPlugin::<Ai>::for_entities())
        .add_systems(OnStackEnter(ScreenId::Play), spawn_guards)
        .add_systems(OnStackEnter(AiId::Chase), show_alarm)
        .add_systems(OnStackEnter(AiId::Stunned), show_stars)
        .add_systems(Update, (patrol, chase, recover, stun, catch).run_if(on_top(ScreenId::Play)));
}

fn spawn_guards(mut commands: Commands) {
    for (x, y) in [(-250.0, 170.0), (-90.0, -170.0), (110.0, 170.0), (290.0, -170.0)] {
        let (from, to) = (Vec2::new(x, y), Vec2::new(x, -y));
        let body = square(Color::srgb(0.9, 0.3, 0.3), 24.0, from);
        commands.spawn((Guard, StartStack::new(Patrol { to, from }), body, of_the_level()));
    }
}

/// A sign above a guard's head, for as long as it is in that state and no other covers it.
fn sign(guard: Entity, text: &str) -> impl Bundle + use<> {
    let above = Transform::from_xyz(0.0, 26.0, 0.0);
    (ChildOf(guard), Text2d::new(text), above, WhileHidden(Visibility::Hidden))
}

fn show_alarm(chase: Top<Chase>, mut commands: Commands) {
    commands.spawn((sign(chase.entity(), "!"), chase.scope()));
}

fn show_stars(stunned: Top<Stunned>, mut commands: Commands) {
    commands.spawn((sign(stunned.entity(), "* *"), stunned.scope()));
}

fn stride(difficulty: &Difficulty, time: &Time) -> f32 {
    25.0 * f32::from(difficulty.0) * time.delta_secs()
}

fn patrol(
    mut guards: TopQuery<Patrol, &mut Transform, With<Guard>>,
    thief: ThiefAt,
    difficulty: Res<Difficulty>,
    time: Res<Time>,
) {
    guards.par_for_each(|(mut patrol, mut guard)| {
        let Patrol { to, from } = *patrol;
        guard.translation =
            guard.translation.move_towards(to.extend(0.0), stride(&difficulty, &time));
        if guard.translation.xy() == to {
            *patrol = Patrol { to: from, from: to };
        }
        if guard.translation.distance(thief.translation) < SIGHT {
            patrol.next(Next::push(Chase));
        }
    });
}

fn chase(
    mut guards: TopQuery<Chase, &mut Transform, With<Guard>>,
    thief: ThiefAt,
    difficulty: Res<Difficulty>,
    time: Res<Time>,
) {
    for (mut chase, mut guard) in &mut guards {
        let stride = 1.5 * stride(&difficulty, &time);
        guard.translation = guard.translation.move_towards(thief.translation, stride);
        if guard.translation.distance(thief.translation) > 1.5 * SIGHT {
            chase.next(Next::pop());
        }
    }
}

fn stun(
    guards: Query<(Entity, &Transform), With<Guard>>,
    thief: ThiefAt,
    keys: Res<ButtonInput<KeyCode>>,
    mut commands: Commands,
) {
    for (guard, at) in guards.iter().filter(|_| keys.just_pressed(KeyCode::Space)) {
        if at.translation.distance(thief.translation) < SIGHT / 2.0 {
            commands.entity(guard).interrupt_stack(Stunned { seconds: 2.0 });
        }
    }
}

fn recover(mut guards: TopQuery<Stunned>, time: Res<Time>) {
    for (mut stunned, ()) in &mut guards {
        stunned.seconds -= time.delta_secs();
        if stunned.seconds <= 0.0 {
            stunned.next(Next::pop());
        }
    }
}

fn catch(mut play: Top<Play>, guards: TopQuery<Chase, &Transform>, thief: ThiefAt) {
    let is_caught = guards.iter().any(|(_, at)| at.translation.distance(thief.translation) < REACH);
    if is_caught && !play.has_asked() {
        let coins = play.coins;
        play.next(Next::replace(GameOver { coins }));
    }
}
