//! The host: it owns the stack and the context, and makes one call for each event.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::data::{IssueId, no_such_issue};
use crate::screens::{self, Edit, Help, Projects, ScreenStack, is_ctrl};
use crate::store::{Flush, read_text, write_json};
use crate::{Desk, Store, draw};

/// What a background thread can tell the app.
#[derive(Debug, Clone, Copy)]
pub enum Message {
    FileChanged,
}

#[derive(Debug)]
pub struct App {
    pub stack: ScreenStack,
    pub desk: Desk,
}

/// What is kept beside the data file between runs.
#[derive(Serialize, Deserialize)]
struct Session<Stack> {
    screens: Stack,
    recent: Vec<IssueId>,
}

/// As many saved screens as still fit the graph.
#[derive(Deserialize)]
struct Salvaged(#[serde(with = "state_stack::salvage")] ScreenStack);

impl App {
    /// Starts at the list of projects.
    pub fn new(mut desk: Desk) -> Self {
        Self { stack: ScreenStack::new(&mut desk, Projects::default()), desk }
    }

    /// Opens a data file, on the screens that were last shown for it.
    pub fn open(file: &Path) -> Result<Self, String> {
        let path = std::path::absolute(file).map_err(|error| format!("{file:?}: {error}"))?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        let mut app = Self::new(Desk::new(Store::open(file)?, folder));
        if let Err(cause) = app.restore_screens() {
            app.desk.warn(format!("The last screens were not restored: {cause}"));
        }
        Ok(app)
    }

    pub fn key(&mut self, key: KeyEvent) {
        let Self { stack, desk } = self;
        let (depth, was_asking) = (stack.depth(), stack.is_asking());
        match key.code {
            KeyCode::Esc => _ = stack.back(desk),
            KeyCode::F(1) => _ = stack.interrupt(desk, Help),
            // No guard need ask, since unsaved text is in the saved screens.
            _ if is_ctrl(key, 'c') => stack.force_quit(desk),
            _ => _ = stack.key(desk, key),
        }
        // A form with unsaved text keeps the screens below it open, whatever happens to the file.
        if stack.depth() < depth || was_asking {
            self.close_what_has_gone();
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.desk.tick(elapsed);
    }

    pub fn receive(&mut self, Message::FileChanged: Message) {
        match self.desk.store.reload() {
            Ok(Some(old)) => _ = self.stack.reloaded(&mut self.desk, &old),
            Ok(None) => {}
            Err(cause) => self.desk.warn(cause),
        }
    }

    /// Follows a link from outside, such as `--issue`.
    pub fn open_issue(&mut self, id: IssueId) -> Result<(), String> {
        let Self { stack, desk } = self;
        let link = screens::link(desk.data(), id).ok_or_else(|| no_such_issue(id))?;
        if stack.get::<Edit>().is_none_or(|edit| edit.id != id) {
            stack.navigate(desk, link, screens::same_page);
        }
        Ok(())
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        draw::everything(frame, &mut self.stack, &self.desk);
    }

    /// A finished stack is not saved, so the next run finds what was open before the user quit.
    pub fn save_screens(&mut self) {
        let Some(file) = self.session_file().filter(|_| !self.stack.is_finished()) else { return };
        let session = Session { screens: &self.stack, recent: self.desk.recent.clone() };
        if let Err(cause) = write_json(&file, &session, Flush::Later) {
            self.desk.warn(format!("The screens were not saved: {cause}"));
        }
    }

    fn restore_screens(&mut self) -> Result<(), String> {
        let Some(file) = self.session_file() else { return Ok(()) };
        let Some(json) = read_text(&file)? else { return Ok(()) };
        let saved: Session<Vec<IgnoredAny>> = parse(&json)?;
        let Session { screens: Salvaged(screens), recent } = parse(&json)?;
        let (kept, count) = (screens.depth(), saved.screens.len());
        if kept > 0 {
            (self.stack, self.desk.recent) = (screens, recent);
            self.close_what_has_gone();
        }
        if kept < count {
            Err(format!("{} of {count} no longer fit", count - kept))
        } else {
            Ok(())
        }
    }

    /// Closes a screen whose issue or project is no longer in the data.
    fn close_what_has_gone(&mut self) {
        let data = self.desk.data().clone();
        self.stack.reloaded(&mut self.desk, &data);
    }

    fn session_file(&self) -> Option<PathBuf> {
        Some(self.desk.store.file()?.with_added_extension("screens"))
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}
