//! The screens, and the keys that lead from one to another.

use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_state_stack::prelude::*;

#[state_machine(driven, context = StackContext)]
pub enum Screen {
    #[state(initial, replace(Briefing), push(Settings, Confirm))]
    Title,
    #[state(script, call(Caption), replace(Play))]
    Briefing,
    Caption {
        text: String,
        seconds: f32,
    },
    #[state(replace(GameOver))]
    Play {
        coins: u32,
    },
    #[state(interrupt(over = Play), overlay, push(Settings, Confirm), reset(Title))]
    Paused,
    Settings,
    #[state(overlay, returns = bool, cancel = false)]
    Confirm(&'static str),
    #[state(replace(Title))]
    GameOver {
        coins: u32,
    },
}

/// From 1 to 5.
#[derive(Resource)]
pub struct Difficulty(pub u8);

type Keys<'w> = Res<'w, ButtonInput<KeyCode>>;

pub fn plugin(app: &mut App) {
    app.add_plugins(StateStackPlugin::new(Title))
        .insert_resource(Difficulty(2))
        .add_systems(Update, (title, play, paused, settings, confirm, game_over))
        .add_systems(Update, pause_when_unfocused);
}

fn title(mut title: Top<Title>, keys: Keys) {
    if keys.just_pressed(KeyCode::Enter) {
        title.next(Next::replace(Briefing));
    } else if keys.just_pressed(KeyCode::KeyO) {
        title.next(Next::push(Settings));
    } else if keys.just_pressed(KeyCode::KeyQ) {
        title.next(Next::push(Confirm("Quit the game?")));
    }
}

impl ScreenOnReturn<Confirm> for Title {
    fn on_return(&mut self, cx: &mut StackContext, sure: bool) -> Next<Self> {
        cx.run(exit_if_sure, sure)
    }
}

fn exit_if_sure(In(sure): In<bool>, mut exit: MessageWriter<AppExit>) {
    if sure {
        exit.write(AppExit::Success);
    }
}

fn play(mut play: Top<Play>, keys: Keys) {
    if keys.just_pressed(KeyCode::Escape) {
        play.next(Next::interrupt(Paused));
    }
}

/// The stack refuses this on the title screen, and when it is paused already.
fn pause_when_unfocused(mut changes: MessageReader<WindowFocused>, mut commands: Commands) {
    if changes.read().last().is_some_and(|change| !change.focused) {
        commands.interrupt_stack(Paused);
    }
}

fn paused(mut paused: Top<Paused>, keys: Keys) {
    if keys.just_pressed(KeyCode::Escape) {
        paused.next(Next::pop());
    } else if keys.just_pressed(KeyCode::KeyO) {
        paused.next(Next::push(Settings));
    } else if keys.just_pressed(KeyCode::KeyQ) {
        paused.next(Next::push(Confirm("Give up this heist?")));
    }
}

impl ScreenOnReturn<Confirm> for Paused {
    fn on_return(&mut self, _: &mut StackContext, sure: bool) -> Next<Self> {
        if sure { Next::reset(Title) } else { Next::stay() }
    }
}

fn settings(mut settings: Top<Settings>, mut difficulty: ResMut<Difficulty>, keys: Keys) {
    if keys.just_pressed(KeyCode::ArrowLeft) {
        difficulty.0 = (difficulty.0 - 1).max(1);
    } else if keys.just_pressed(KeyCode::ArrowRight) {
        difficulty.0 = (difficulty.0 + 1).min(5);
    } else if keys.just_pressed(KeyCode::Escape) {
        settings.next(Next::pop());
    }
}

fn confirm(mut confirm: Top<Confirm>, keys: Keys) {
    if keys.just_pressed(KeyCode::KeyY) {
        confirm.next(Next::pop_with(true));
    } else if keys.any_just_pressed([KeyCode::KeyN, KeyCode::Escape]) {
        confirm.next(Next::back());
    }
}

fn game_over(mut game_over: Top<GameOver>, keys: Keys) {
    if keys.just_pressed(KeyCode::Enter) {
        game_over.next(Next::replace(Title));
    }
}
