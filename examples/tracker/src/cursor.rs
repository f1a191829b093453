//! A place in a list whose rows can change under it.

use ratatui::crossterm::event::{KeyCode, KeyEvent};
use serde::{Deserialize, Serialize};

const PAGE: usize = 10;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cursor(pub usize);

impl Cursor {
    pub fn row(self, rows: usize) -> usize {
        self.0.min(rows.saturating_sub(1))
    }

    pub fn pick<T>(self, rows: &[T]) -> Option<&T> {
        rows.get(self.row(rows.len()))
    }

    pub fn key(&mut self, key: KeyEvent, rows: usize) {
        let row = self.row(rows);
        self.0 = match key.code {
            KeyCode::Up | KeyCode::Char('k') => row.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => row + 1,
            KeyCode::PageUp => row.saturating_sub(PAGE),
            KeyCode::PageDown => row + PAGE,
            KeyCode::Home => 0,
            KeyCode::End => rows,
            _ => row,
        };
        self.0 = self.row(rows);
    }
}
