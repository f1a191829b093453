use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::fade;
use crate::game::Key::{self, Down, Left, Right, Select, Up};
use crate::game::{Assets, Game, Settings};
use crate::level::Level;
use crate::screens::{GameOver, LoadFailed, Play, ScreenStack, Title};

const MAP: &str = "#@$.$\n#~###";

/// A disk that makes its first reader wait, as a download would.
struct SlowDisk {
    map: Result<&'static str, &'static str>,
    spun_up: Cell<bool>,
}

impl Assets for SlowDisk {
    async fn read(&self, name: &str) -> Result<String, String> {
        assert_eq!(name, "level.txt");
        poll_fn(|_| if self.spun_up.replace(true) { Poll::Ready(()) } else { Poll::Pending }).await;
        self.map.map(str::to_owned).map_err(str::to_owned)
    }
}

struct App {
    stack: ScreenStack,
    game: Game,
    disk: SlowDisk,
}

impl App {
    fn new(map: Result<&'static str, &'static str>) -> Self {
        let mut game = Game::default();
        let stack = ScreenStack::new(&mut game, Title::default());
        Self { stack, game, disk: SlowDisk { map, spun_up: Cell::new(false) } }
    }

    fn playing(map: &'static str) -> Self {
        let mut app = Self::new(Ok(map));
        app.press(&[Select]);
        app.update();
        app
    }

    fn press(&mut self, keys: &[Key]) -> String {
        keys.iter().for_each(|key| _ = self.stack.press(&mut self.game, *key));
        self.stack.to_string()
    }

    fn escape(&mut self) -> String {
        self.stack.escape(&mut self.game);
        self.stack.to_string()
    }

    /// Runs a frame of a quarter of a second, and returns how often it had to wait.
    fn update(&mut self) -> usize {
        fade::advance(&mut self.game, 0.25);
        let mut frame = pin!(self.stack.update(&mut self.game, &self.disk, 0.25));
        let mut context = Context::from_waker(Waker::noop());
        (0..).take_while(|_| frame.as_mut().poll(&mut context).is_pending()).count()
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * 4).for_each(|_| _ = self.update());
    }

    fn level(&self) -> &Level {
        &self.stack.get::<Play>().unwrap().level
    }

    fn fading(&self) -> Option<(&str, f32)> {
        self.game.fade.as_ref().map(|fade| (fade.screen.name(), fade.opacity))
    }

    fn ending(&self) -> String {
        let over = self.stack.get::<GameOver>().unwrap();
        format!("{} / {}", over.heading(), over.level.score())
    }
}

#[test]
fn loading_waits_for_the_level() {
    let mut app = App::new(Ok(MAP));
    assert_eq!(app.press(&[Select]), "Loading");
    assert_eq!(app.update(), 1);
    assert_eq!((app.stack.to_string().as_str(), app.level().hero), ("Play", (1, 0)));
}

#[test]
fn a_level_that_does_not_load_is_explained() {
    for (map, reason) in [
        (Err("No disk."), "No disk."),
        (Ok("@$\n.?"), "Unknown tile '?' on line 2."),
        (Ok(".$"), "The map has no @ to start from."),
    ] {
        let mut app = App::new(map);
        app.press(&[Select]);
        app.update();
        assert_eq!(app.stack.get::<LoadFailed>().unwrap().reason, reason);
        assert_eq!(app.escape(), "Title");
    }
}

#[test]
fn the_real_level_loads() {
    let app = App::playing(include_str!("../assets/level.txt"));
    assert_eq!((app.level().hero, app.level().coins.len()), ((1, 1), 7));
}

#[test]
fn the_clock_stops_while_paused() {
    let mut app = App::playing(MAP);
    app.wait(3);
    assert_eq!(app.escape(), "Play > Pause");
    app.wait(60);
    assert_eq!(app.press(&[Select]), "Play");
    assert_eq!(app.level().seconds_left, 37.0);
}

#[test]
fn the_pause_menu_restarts_the_level_below_it() {
    let mut app = App::playing(MAP);
    app.press(&[Right]);
    app.wait(3);
    app.escape();
    assert_eq!(app.press(&[Down, Select]), "Play");
    let level = app.level();
    assert_eq!((level.hero, level.coins.len(), level.seconds_left), ((1, 0), 2, 40.0));
}

#[test]
fn options_go_back_to_whoever_opened_them() {
    let mut app = App::new(Ok(MAP));
    assert_eq!(app.press(&[Down, Select, Down, Select]), "Title > Options");
    assert_eq!(app.press(&[Down, Select]), "Title");

    app.press(&[Up, Select]);
    app.update();
    app.escape();
    assert_eq!(app.press(&[Down, Down, Select, Select]), "Play > Pause > Options");
    assert_eq!([app.escape(), app.escape()], ["Play > Pause", "Play"]);
    assert_eq!(app.game.settings, Settings { fast_clock: true, grid: true });
    app.wait(3);
    assert_eq!(app.level().seconds_left, 34.0);
}

#[test]
fn only_yes_gives_up_the_run() {
    let mut app = App::playing(MAP);
    app.escape();
    assert_eq!(app.press(&[Up, Select]), "Play > Pause > Confirm");
    assert_eq!(app.escape(), "Play > Pause");
    assert_eq!(app.press(&[Select, Select]), "Play > Pause");
    assert_eq!(app.press(&[Select, Down, Select]), "Title");
}

#[test]
fn the_same_dialog_ends_the_program_from_the_title() {
    let mut app = App::new(Ok(MAP));
    assert_eq!(app.press(&[Up, Select, Select]), "Title");
    app.press(&[Select, Down, Select]);
    assert!(app.stack.is_finished());
}

#[test]
fn each_ending_reaches_the_game_over_screen() {
    let mut app = App::playing(MAP);
    app.press(&[Left, Up, Right, Right, Right]);
    assert_eq!(app.ending(), "You are rich! / Coins: 2 of 2");

    assert_eq!(app.press(&[Select]), "Loading");
    app.update();
    app.press(&[Right, Left, Down]);
    assert_eq!(app.ending(), "That was lava / Coins: 1 of 2");

    app.press(&[Select]);
    app.wait(41);
    assert_eq!(app.ending(), "Out of time / Coins: 0 of 2");
    assert_eq!(app.press(&[Down, Select]), "Title");
}

#[test]
fn a_popped_menu_fades_while_the_level_takes_the_keys() {
    let mut app = App::playing(MAP);
    assert_eq!(app.fading(), None, "`Title` and `Loading` were replaced, not popped");
    assert_eq!([app.escape(), app.escape()], ["Play > Pause", "Play"]);
    assert_eq!(app.fading(), Some(("Pause", 1.0)));

    app.update();
    assert_eq!(app.press(&[Right]), "Play");
    assert_eq!((app.level().hero, app.level().seconds_left), ((2, 0), 39.75));
    assert_eq!(app.fading(), Some(("Pause", 0.5)));
    app.update();
    assert_eq!(app.fading(), None);
}

#[test]
fn a_dialog_fades_after_it_has_answered() {
    let mut app = App::playing(MAP);
    app.escape();
    assert_eq!(app.press(&[Up, Select, Down, Select]), "Title");
    assert_eq!(app.fading(), Some(("Confirm", 1.0)));
}
