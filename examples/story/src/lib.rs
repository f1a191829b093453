//! The Last Lamp, a short story to play in the terminal. Start reading at `talks.rs`.

#![forbid(unsafe_code)]

pub mod draw;
pub mod fight;
pub mod game;
pub mod save;
pub mod screens;
mod talks;

use crate::game::Game;
use crate::screens::{Key, Prologue, ScreenStack};

#[derive(Clone)]
pub struct Story {
    pub screens: ScreenStack,
    pub game: Game,
    /// Shown until the next key.
    pub notice: Option<&'static str>,
}

impl Default for Story {
    fn default() -> Self {
        let mut game = Game::default();
        Self { screens: ScreenStack::new(&mut game, Prologue), game, notice: None }
    }
}

impl Story {
    pub fn press(&mut self, key: Key) {
        if self.notice.take().is_none() {
            self.screens.press(&mut self.game, key);
        }
    }
}
