//! The host: it owns the stack and the context, and makes one call for each event.

use std::path::Path;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::data::{IssueId, no_such_issue};
use crate::screens::{self, Edit, Help, NewIssue, Projects, ScreenStack, is_ctrl};
use crate::session::SessionFile;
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
    session_file: Option<SessionFile>,
}

/// What is kept beside the data file between runs.
#[derive(Serialize, Deserialize)]
struct Session<Stack> {
    screens: Stack,
    recent: Vec<IssueId>,
    #[serde(default)]
    has_draft: bool,
}

/// As many saved screens as still fit the graph.
#[derive(Deserialize)]
struct Salvaged(#[serde(with = "state_stack::salvage")] ScreenStack);

impl App {
    /// Starts at the list of projects.
    pub fn new(mut desk: Desk) -> Self {
        Self { stack: ScreenStack::new(&mut desk, Projects::default()), desk, session_file: None }
    }

    /// Opens a data file, on the screens that were last shown for it.
    pub fn open(file: &Path) -> Result<Self, String> {
        let path = std::path::absolute(file).map_err(|error| format!("{file:?}: {error}"))?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        let mut app = Self::new(Desk::new(Store::open(file)?, folder));
        app.session_file = Some(SessionFile::claim(file));
        if let Err(cause) = app.restore_screens() {
            app.desk.warn(format!("The last screens were not restored: {cause}"));
        }
        Ok(app)
    }

    pub fn key(&mut self, key: KeyEvent) {
        let key = with_alt_gr_as_text(key);
        let is_kept = is_ctrl(key, 'c') && self.save_screens();
        let Self { stack, desk, .. } = self;
        let (depth, was_asking) = (stack.depth(), stack.is_asking());
        match key.code {
            KeyCode::Esc => _ = stack.back(desk),
            KeyCode::F(1) => _ = stack.interrupt(desk, Help),
            // No guard need ask, since unsaved text is in the saved screens.
            _ if is_kept => stack.force_quit(desk),
            _ if is_ctrl(key, 'c') => stack.quit(desk),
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
        let Self { stack, desk, .. } = self;
        let link = screens::link(desk.data(), id).ok_or_else(|| no_such_issue(id))?;
        if stack.get::<Edit>().is_none_or(|edit| edit.id != id) {
            stack.navigate(desk, link, screens::same_page);
        }
        Ok(())
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        draw::everything(frame, &mut self.stack, &self.desk);
    }

    /// Returns whether the next run will find them. A finished stack is not saved, so that run
    /// finds what was open before the user quit.
    pub fn save_screens(&mut self) -> bool {
        let Self { stack, desk, session_file } = self;
        let Some(file) = session_file.as_ref().filter(|_| !stack.is_finished()) else {
            return false;
        };
        let has_draft = stack.get().is_some_and(Edit::is_edited)
            || stack.get().is_some_and(NewIssue::is_edited);
        let outcome =
            file.write(&Session { screens: &*stack, recent: desk.recent.clone(), has_draft });
        outcome.map_err(|cause| desk.warn(format!("The screens were not saved: {cause}"))).is_ok()
    }

    fn restore_screens(&mut self) -> Result<(), String> {
        let Some(file) = &self.session_file else { return Ok(()) };
        let Some(json) = file.read()? else { return Ok(()) };
        let saved: Session<Vec<IgnoredAny>> = parse(&json)?;
        let Session { screens: Salvaged(screens), recent, .. } = parse(&json)?;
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
}

/// Windows reports AltGr as Ctrl and Alt, with the character that it types.
fn with_alt_gr_as_text(mut key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let is_no_shortcut = key.code.as_char().is_some_and(|it| !it.is_ascii_alphabetic());
    if is_no_shortcut && key.modifiers.contains(alt_gr) {
        key.modifiers -= alt_gr;
    }
    key
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}
