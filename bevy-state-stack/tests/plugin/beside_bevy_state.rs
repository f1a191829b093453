//! The manual's way to serve plugins that want Bevy's `States`.

use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;

use crate::fixture::*;

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Mode {
    #[default]
    Menu,
    InGame,
}

#[test]
fn pausing_neither_despawns_the_player_nor_enters_again() {
    let mut app = quiet_app();
    let set = |mode: Mode| move |mut next: ResMut<NextState<Mode>>| next.set(mode.clone());
    app.add_plugins(StatesPlugin)
        .init_state::<Mode>()
        .add_systems(OnStackEnter(ScreenId::Play), set(Mode::InGame))
        .add_systems(OnStackExit(ScreenId::Play), set(Mode::Menu))
        .add_systems(OnEnter(Mode::InGame), |mut commands: Commands, mut log: ResMut<Log>| {
            log.0.push("spawn".into());
            commands.spawn(DespawnOnExit(Mode::InGame));
        });
    let player_log =
        |_: Single<&DespawnOnExit<Mode>>, mut log: ResMut<Log>| log.0.push("player".into());
    app.add_systems(Update, player_log).frame();

    app.once(|mut title: Top<Title>| title.next(Next::replace(Play { score: 0 }))).frame();
    assert_eq!(app.frame(), "spawn, player");
    app.once(|mut play: Top<Play>| play.next(Next::interrupt(Paused))).frame();
    assert_eq!(app.frame(), "player");
    app.once(|mut paused: Top<Paused>| paused.next(Next::pop())).frame();
    assert_eq!(app.frame(), "player");
    app.once(|mut play: Top<Play>| play.next(Next::replace(Title))).frame();
    assert_eq!(app.frame(), "");
}

#[test]
fn a_bevy_state_moves_the_stack() {
    let mut app = app_at([play()]);
    app.add_plugins(StatesPlugin).init_state::<Mode>();
    app.add_systems(OnEnter(Mode::InGame), |mut commands: Commands| {
        _ = commands.reset_stack(Title)
    });
    app.world_mut().resource_mut::<NextState<Mode>>().set(Mode::InGame);
    assert_eq!(app.frame(), "exit Play, enter Title");
}
