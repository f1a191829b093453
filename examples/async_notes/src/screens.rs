//! A list of files, a load that can be cancelled, and an editor that asks before it closes.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use ratatui::crossterm::event::KeyCode;
use state_stack::{Next, state_machine};
use tokio::fs;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::{self, JoinHandle};

/// All that can happen comes through one channel.
pub enum Event {
    Key(KeyCode),
    Redraw,
    Loaded(task::Id, Result<String, String>),
    TerminalFailed(io::Error),
}

pub struct Desk {
    pub files: Vec<PathBuf>,
    pub events: UnboundedSender<Event>,
    /// Each waits until the one before it has been read.
    pub errors: VecDeque<String>,
}

#[state_machine(async, context = Desk, error = String)]
pub enum Screen {
    #[state(initial, push(Loading))]
    Files { cursor: usize },
    #[state(replace(Editor))]
    Loading { path: PathBuf, task: JoinHandle<()> },
    #[state(call(AskToSave))]
    Editor { path: PathBuf, text: String, is_edited: bool },
    /// `None` goes back to the text.
    #[state(overlay, returns = Option<bool>)]
    AskToSave,
    #[state(interrupt, overlay)]
    Error(String),
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    async fn key(&mut self, desk: &mut Desk, key: KeyCode) -> Result<Next<Self>, String>;

    #[exit]
    fn leave(&mut self, _: &mut Desk) {}
}

impl Scene for Files {
    async fn key(&mut self, desk: &mut Desk, key: KeyCode) -> Result<Next<Self>, String> {
        match (key, desk.files.get(self.cursor)) {
            (KeyCode::Up, _) => self.cursor = self.cursor.saturating_sub(1),
            (KeyCode::Down, _) if self.cursor + 1 < desk.files.len() => self.cursor += 1,
            (KeyCode::Enter, Some(path)) => return Ok(Next::push(Loading::start(path, desk))),
            (KeyCode::Esc, _) => return Ok(Next::quit()),
            _ => {}
        }
        Ok(Next::stay())
    }
}

impl Loading {
    fn start(path: &Path, desk: &Desk) -> Self {
        let (file, events) = (path.to_owned(), desk.events.clone());
        let task = tokio::spawn(async move {
            let text = fs::read_to_string(&file).await;
            let text = text.map_err(|error| format!("Cannot read {}: {error}", file.display()));
            _ = events.send(Event::Loaded(task::id(), text));
        });
        Self { path: path.to_owned(), task }
    }

    /// A load that was cancelled may have sent its text already, so the task must be this one.
    pub fn finish(
        &mut self,
        desk: &mut Desk,
        task: task::Id,
        text: Result<String, String>,
    ) -> Next<Self> {
        match text {
            _ if task != self.task.id() => Next::stay(),
            Ok(text) => Next::replace(Editor { path: self.path.clone(), text, is_edited: false }),
            Err(error) => {
                desk.errors.push_back(error);
                Next::pop()
            }
        }
    }
}

impl Scene for Loading {
    async fn key(&mut self, _: &mut Desk, key: KeyCode) -> Result<Next<Self>, String> {
        Ok(if key == KeyCode::Esc { Next::pop() } else { Next::stay() })
    }

    fn leave(&mut self, _: &mut Desk) {
        self.task.abort();
    }
}

#[state_machine(Screen)]
impl Scene for Editor {
    async fn key(&mut self, _: &mut Desk, key: KeyCode) -> Result<Next<Self>, String> {
        if key != KeyCode::Esc {
            self.edit(key);
            return Ok(Next::stay());
        }
        if self.is_edited {
            match call!(AskToSave) {
                // If this fails, the editor stays, with its text.
                Some(true) => self.save().await.map_err(|error| format!("Not saved: {error}"))?,
                Some(false) => {}
                None => return Ok(Next::stay()),
            }
        }
        Ok(Next::pop())
    }
}

impl Editor {
    fn edit(&mut self, key: KeyCode) {
        let text = &mut self.text;
        match key {
            KeyCode::Char(letter) => text.push(letter),
            KeyCode::Enter => *text += if text.contains("\r\n") { "\r\n" } else { "\n" },
            KeyCode::Backspace if text.ends_with("\r\n") => text.truncate(text.len() - 2),
            KeyCode::Backspace => _ = text.pop(),
            _ => return,
        }
        self.is_edited = true;
    }

    /// Through a copy, which has the file's permissions, so that a failure leaves the old text.
    async fn save(&self) -> io::Result<()> {
        let path = fs::canonicalize(&self.path).await?;
        let new = path.with_added_extension(format!("{}.new", std::process::id()));
        fs::copy(&path, &new).await?;
        if let Err(error) = fs::write(&new, &self.text).await {
            return fs::remove_file(new).await.and(Err(error));
        }
        fs::rename(new, path).await
    }
}

impl Scene for AskToSave {
    async fn key(&mut self, _: &mut Desk, key: KeyCode) -> Result<Next<Self>, String> {
        Ok(match key {
            KeyCode::Char(answer @ ('y' | 'n')) => Next::pop_with(Some(answer == 'y')),
            KeyCode::Esc => Next::pop_with(None),
            _ => Next::stay(),
        })
    }
}

impl Scene for Error {
    async fn key(&mut self, _: &mut Desk, key: KeyCode) -> Result<Next<Self>, String> {
        Ok(if matches!(key, KeyCode::Enter | KeyCode::Esc) { Next::pop() } else { Next::stay() })
    }
}
