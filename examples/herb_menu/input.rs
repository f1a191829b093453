//! The game's keys, and a cursor that they move through a menu.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Select,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cursor(pub usize);

impl Cursor {
    pub const TOP: Self = Self(0);

    /// Moves through `rows`, wrapping at the ends, and returns the row that `key` selects.
    pub fn choose<T: Copy>(&mut self, rows: &[T], key: Key) -> Option<T> {
        let last = rows.len().checked_sub(1)?;
        match key {
            Key::Up => self.0 = self.0.checked_sub(1).unwrap_or(last),
            Key::Down => self.0 = if self.0 < last { self.0 + 1 } else { 0 },
            Key::Left | Key::Right => {}
            Key::Select => return rows.get(self.0).copied(),
        }
        None
    }

    pub fn keep_within(&mut self, rows: usize) {
        self.0 = self.0.min(rows.saturating_sub(1));
    }
}
