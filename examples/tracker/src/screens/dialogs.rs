//! The overlays. None of them knows which screen opened it.

use picker::Key;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use state_stack::{Below, Next};

use super::{Attach, Discard, GoTo, Help, NewProject, Scene};
use crate::Desk;
use crate::data::{no_such_issue, parse_id};

impl Attach {
    /// The picker's output becomes this state's result.
    fn press(&mut self, key: Key) -> Next<Self> {
        if self.picker.press(key).is_finished() {
            Next::pop_with(self.picker.take_output())
        } else {
            Next::stay()
        }
    }
}

impl Scene for Attach {
    fn key(&mut self, _: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        match key.code {
            KeyCode::Up | KeyCode::Char('k') => self.press(Key::Up),
            KeyCode::Down | KeyCode::Char('j') => self.press(Key::Down),
            KeyCode::Enter | KeyCode::Right => self.press(Key::Open),
            KeyCode::Backspace | KeyCode::Left => self.press(Key::Parent),
            _ => Next::stay(),
        }
    }

    fn back(&mut self, _: &mut Desk) -> Next<Self> {
        self.press(Key::Back)
    }
}

impl Scene for NewProject {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        let name = self.name.text().trim().to_owned();
        if key.code != KeyCode::Enter {
            self.name.key(key);
        } else if !name.is_empty() && desk.change(|data| data.add_project(&name)).is_some() {
            return Next::pop_with(Some(name));
        }
        Next::stay()
    }
}

impl Scene for GoTo {
    fn key(&mut self, desk: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        if key.code != KeyCode::Enter {
            self.number.key(key);
            return Next::stay();
        }
        match parse_id(&self.number.text()) {
            Ok(id) if desk.data().issue(id).is_some() => return Next::pop_with(Some(id)),
            Ok(id) => desk.warn(format!("Cannot go: {}", no_such_issue(id))),
            Err(cause) => desk.warn(format!("Cannot go: {cause}")),
        }
        Next::stay()
    }
}

impl Scene for Discard {
    fn key(&mut self, _: &mut Desk, key: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        match key.code {
            KeyCode::Char('y') => Next::pop_with(true),
            KeyCode::Char('n') => Next::back(),
            _ => Next::stay(),
        }
    }
}

impl Scene for Help {
    fn key(&mut self, _: &mut Desk, _: KeyEvent, _: Below<'_, Self>) -> Next<Self> {
        Next::pop()
    }
}
