//! What the states need from outside. None of it names macroquad, so a test can supply it all.

use crate::fade::Fade;

/// The context. It outlives every screen, so it holds what must survive a new game.
#[derive(Default)]
pub struct Game {
    pub settings: Settings,
    pub fade: Option<Fade>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    pub fast_clock: bool,
    pub grid: bool,
}

pub trait Assets {
    /// The text of a file, or a message for the player.
    async fn read(&self, name: &str) -> Result<String, String>;
}

#[derive(Debug, Clone, Copy)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Select,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Cursor(pub usize);

impl Cursor {
    /// Moves through `rows`, wrapping at the ends, and returns the row that `key` selects.
    pub fn choose<T: Copy>(&mut self, rows: &[T], key: Key) -> Option<T> {
        match key {
            Key::Up => self.0 = (self.0 + rows.len() - 1) % rows.len(),
            Key::Down => self.0 = (self.0 + 1) % rows.len(),
            Key::Left | Key::Right => {}
            Key::Select => return Some(rows[self.0]),
        }
        None
    }
}
