//! What each screen shows. Nothing here despawns or hides anything: the scopes do.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button};
use bevy_state_stack::prelude::*;

use crate::screens::{Caption, Confirm, Difficulty, GameOver, Screen, ScreenId};

#[derive(Component)]
struct DifficultyBar;

#[derive(Component)]
struct Breadcrumbs;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_breadcrumbs)
        .add_systems(OnStackEnter(ScreenId::Title), title)
        .add_systems(OnStackEnter(ScreenId::Caption), caption)
        .add_systems(OnStackEnter(ScreenId::Paused), paused)
        .add_systems(OnStackEnter(ScreenId::Settings), settings)
        .add_systems(OnStackEnter(ScreenId::Confirm), confirm)
        .add_systems(OnStackEnter(ScreenId::GameOver), game_over)
        .add_systems(
            StackTransitions,
            (show_breadcrumbs, show_difficulty.run_if(is_visible(ScreenId::Settings)))
                .after(ApplyStackRequests),
        );
}

fn title(mut commands: Commands) {
    commands.spawn(panel(
        ScreenId::Title,
        "Coin Heist",
        "Enter  play\nO      options\nQ      quit",
    ));
}

fn caption(caption: TopRef<Caption>, mut commands: Commands) {
    commands.spawn(panel(ScreenId::Caption, &caption.text, ""));
}

fn paused(mut commands: Commands) {
    commands.spawn(panel(ScreenId::Paused, "Paused", "Esc  resume\nO    options\nQ    give up"));
}

fn settings(mut commands: Commands) {
    commands
        .spawn(panel(ScreenId::Settings, "Options", "Left, Right  change\nEsc          back"))
        .with_child((DifficultyBar, line("", 22.0)))
        .with_children(|panel| {
            let back =
                |_: On<Activate>, mut commands: Commands| _ = commands.back_stack::<Screen>();
            panel.spawn((Button, line("[ Back ]", 22.0))).observe(back);
        });
}

fn confirm(confirm: TopRef<Confirm>, mut commands: Commands) {
    commands
        .spawn(panel(ScreenId::Confirm, confirm.0, "Y  yes    N  no"))
        .insert((UiTransform::from_translation(Val2::px(90.0, 120.0)), GlobalZIndex(1)));
}

fn game_over(game_over: TopRef<GameOver>, mut commands: Commands) {
    let heading = format!("Caught with {} coins", game_over.coins);
    commands.spawn(panel(ScreenId::GameOver, &heading, "Enter  title"));
}

fn panel(screen: ScreenId, heading: &str, keys: &str) -> impl Bundle + use<> {
    (
        ScopedTo(screen),
        WhileHidden(Visibility::Hidden),
        Node {
            position_type: PositionType::Absolute,
            align_self: AlignSelf::Center,
            justify_self: JustifySelf::Center,
            flex_direction: FlexDirection::Column,
            row_gap: px(12),
            padding: px(22).all(),
            border: px(2).all(),
            ..default()
        },
        BackgroundColor(Color::srgb(0.14, 0.16, 0.22)),
        BorderColor::all(Color::srgb(0.55, 0.62, 0.8)),
        children![line(heading, 28.0), line(keys, 18.0)],
    )
}

pub fn line(text: &str, size: f32) -> impl Bundle + use<> {
    (Text::new(text), TextFont::from_font_size(size))
}

fn show_difficulty(mut bar: Single<&mut Text, With<DifficultyBar>>, difficulty: Res<Difficulty>) {
    bar.set_if_neq(Text(format!("Guards [{:-<5}]", "#".repeat(difficulty.0.into()))));
}

fn spawn_breadcrumbs(mut commands: Commands) {
    let corner =
        Node { position_type: PositionType::Absolute, left: px(12), bottom: px(8), ..default() };
    commands.spawn((Breadcrumbs, corner, line("", 18.0)));
}

fn show_breadcrumbs(
    stack: Single<Ref<StateStack<Screen>>>,
    mut text: Single<&mut Text, With<Breadcrumbs>>,
) {
    if stack.is_changed() {
        text.0 = stack.to_string();
    }
}
