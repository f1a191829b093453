//! The states and their rules. Nothing here knows about macroquad, so the tests need no window.

use state_stack::{Below, Next, state_machine};

use crate::fade;
use crate::game::{Assets, Cursor, Game, Key};
use crate::level::{Ending, Level};

#[state_machine(context = Game, retire = fade::start)]
pub enum Screen {
    #[state(initial, replace(Loading), push(Options, Confirm))]
    #[derive(Default)]
    Title { cursor: Cursor },

    #[state(replace(Play, LoadFailed))]
    Loading,

    #[state(replace(Title))]
    LoadFailed { reason: String },

    /// The level exists only while it is played, so nothing holds an `Option<Level>`.
    #[state(push(Pause), replace(GameOver))]
    Play { level: Level },

    #[state(overlay, within(Play), push(Options, Confirm), reset(Title))]
    #[derive(Default)]
    Pause { cursor: Cursor },

    #[state(overlay)]
    #[derive(Default)]
    Options { cursor: Cursor },

    #[state(overlay, returns = bool, cancel = false)]
    Confirm { question: &'static str, cursor: Cursor },

    #[state(replace(Loading, Title))]
    GameOver { level: Level, cursor: Cursor },
}

#[state_machine(Screen)]
pub trait Scene {
    /// Only the top state is updated, so the clock stops under a menu with no `paused` flag.
    #[transition]
    async fn update(&mut self, _: &mut Game, _assets: &impl Assets, _dt: f32) -> Next<Self> {
        Next::stay()
    }

    #[transition]
    fn press(&mut self, _: &mut Game, _key: Key, #[below] _: Below<'_, Self>) -> Next<Self> {
        Next::stay()
    }

    #[transition]
    fn escape(&mut self, _: &mut Game) -> Next<Self> {
        Next::back()
    }
}

#[derive(Debug, Clone, Copy)]
pub enum TitleRow {
    Play,
    Options,
    Quit,
}

impl Title {
    pub const ROWS: [TitleRow; 3] = [TitleRow::Play, TitleRow::Options, TitleRow::Quit];
}

impl Scene for Title {
    fn press(&mut self, _: &mut Game, key: Key, _: Below<'_, Self>) -> Next<Self> {
        match self.cursor.choose(&Self::ROWS, key) {
            Some(TitleRow::Play) => Next::replace(Loading),
            Some(TitleRow::Options) => Next::push(Options::default()),
            Some(TitleRow::Quit) => Next::push(Confirm::new("Leave the cave?")),
            None => Next::stay(),
        }
    }
}

impl ScreenOnReturn<Confirm> for Title {
    fn on_return(&mut self, _: &mut Game, leave: bool) -> Next<Self> {
        if leave { Next::quit() } else { Next::stay() }
    }
}

impl Scene for Loading {
    async fn update(&mut self, _: &mut Game, assets: &impl Assets, _: f32) -> Next<Self> {
        match assets.read("level.txt").await.and_then(|map| Level::parse(&map)) {
            Ok(level) => Next::replace(Play { level }),
            Err(reason) => Next::replace(LoadFailed { reason }),
        }
    }
}

impl Scene for LoadFailed {
    fn escape(&mut self, _: &mut Game) -> Next<Self> {
        Next::replace(Title::default())
    }
}

impl Play {
    fn carry_on(&self) -> Next<Self> {
        if self.level.ending().is_some() { Next::replace_into::<GameOver>() } else { Next::stay() }
    }
}

impl Scene for Play {
    async fn update(&mut self, game: &mut Game, _: &impl Assets, dt: f32) -> Next<Self> {
        // The first frame's `dt` includes the whole wait for the level.
        self.level.seconds_left -= dt.min(0.25) * if game.settings.fast_clock { 2.0 } else { 1.0 };
        self.carry_on()
    }

    fn press(&mut self, _: &mut Game, key: Key, _: Below<'_, Self>) -> Next<Self> {
        match key {
            Key::Up => self.level.walk(0, -1),
            Key::Down => self.level.walk(0, 1),
            Key::Left => self.level.walk(-1, 0),
            Key::Right => self.level.walk(1, 0),
            Key::Select => {}
        }
        self.carry_on()
    }

    fn escape(&mut self, _: &mut Game) -> Next<Self> {
        Next::push(Pause::default())
    }
}

#[derive(Debug, Clone, Copy)]
pub enum PauseRow {
    Resume,
    Restart,
    Options,
    Quit,
}

impl Pause {
    pub const ROWS: [PauseRow; 4] =
        [PauseRow::Resume, PauseRow::Restart, PauseRow::Options, PauseRow::Quit];
}

impl Scene for Pause {
    fn press(&mut self, _: &mut Game, key: Key, mut below: Below<'_, Self>) -> Next<Self> {
        match self.cursor.choose(&Self::ROWS, key) {
            Some(PauseRow::Resume) => Next::pop(),
            Some(PauseRow::Restart) => {
                // No `Option`: `within(Play)` has proved that the level is down there.
                below.within::<Play>().level.restart();
                Next::pop()
            }
            Some(PauseRow::Options) => Next::push(Options::default()),
            Some(PauseRow::Quit) => Next::push(Confirm::new("Give up this run?")),
            None => Next::stay(),
        }
    }
}

impl ScreenOnReturn<Confirm> for Pause {
    fn on_return(&mut self, _: &mut Game, give_up: bool) -> Next<Self> {
        if give_up { Next::reset(Title::default()) } else { Next::stay() }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum OptionsRow {
    FastClock,
    Grid,
    Back,
}

impl Options {
    pub const ROWS: [OptionsRow; 3] = [OptionsRow::FastClock, OptionsRow::Grid, OptionsRow::Back];
}

/// It pops to whoever opened it, so it serves both the title and the pause menu.
impl Scene for Options {
    fn press(&mut self, game: &mut Game, key: Key, _: Below<'_, Self>) -> Next<Self> {
        match self.cursor.choose(&Self::ROWS, key) {
            Some(OptionsRow::FastClock) => game.settings.fast_clock = !game.settings.fast_clock,
            Some(OptionsRow::Grid) => game.settings.grid = !game.settings.grid,
            Some(OptionsRow::Back) => return Next::pop(),
            None => {}
        }
        Next::stay()
    }
}

impl Confirm {
    /// "No" comes first, so that a double press does no harm.
    pub const ROWS: [bool; 2] = [false, true];

    fn new(question: &'static str) -> Self {
        Self { question, cursor: Cursor::default() }
    }
}

impl Scene for Confirm {
    fn press(&mut self, _: &mut Game, key: Key, _: Below<'_, Self>) -> Next<Self> {
        self.cursor.choose(&Self::ROWS, key).map_or(Next::stay(), Next::pop_with)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum GameOverRow {
    Retry,
    Quit,
}

impl GameOver {
    pub const ROWS: [GameOverRow; 2] = [GameOverRow::Retry, GameOverRow::Quit];

    pub fn heading(&self) -> &'static str {
        match self.level.ending() {
            Some(Ending::Won) => "You are rich!",
            Some(Ending::Burned) => "That was lava",
            Some(Ending::TooSlow) | None => "Out of time",
        }
    }
}

/// `replace_into` moves the level here, to be drawn behind the score, without a clone.
impl From<Play> for GameOver {
    fn from(Play { level }: Play) -> Self {
        Self { level, cursor: Cursor::default() }
    }
}

impl Scene for GameOver {
    fn press(&mut self, _: &mut Game, key: Key, _: Below<'_, Self>) -> Next<Self> {
        match self.cursor.choose(&Self::ROWS, key) {
            Some(GameOverRow::Retry) => Next::replace(Loading),
            Some(GameOverRow::Quit) => Next::replace(Title::default()),
            None => Next::stay(),
        }
    }

    fn escape(&mut self, _: &mut Game) -> Next<Self> {
        Next::replace(Title::default())
    }
}
