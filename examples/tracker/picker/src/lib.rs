//! A file picker that knows nothing of its host: no screens, no context and no user interface.
//!
//! The host keeps a [`PickerStack`], or a `Nested<Picker>` in one of its own states. It
//! forwards keys, and draws the top
//! [`Folder`]. When the stack finishes, its output is the file, or `None` if the user gave up.
//!
//! ```
//! use picker::{Folder, Key, PickerStack};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("notes.txt"), "")?;
//!
//! let mut picker = PickerStack::new(Folder::read(folder.path().into()));
//! assert!(picker.press(Key::Open).is_finished());
//! assert_eq!(picker.take_output(), Some(folder.path().join("notes.txt")));
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use state_stack::{Below, Next, state_machine};

/// Each open folder is a state, so going up finds the cursor where it was left.
#[state_machine(heap, inner, output = PathBuf)]
#[derive(Debug, Serialize, Deserialize)]
pub enum Picker {
    #[state(initial, push(Folder), replace(Folder))]
    Folder(Folder),
}

#[derive(Debug, Clone, Copy)]
pub enum Key {
    Up,
    Down,
    /// Enters the folder under the cursor, or picks the file.
    Open,
    /// Goes to the parent folder, also above the one that the picker started in.
    Parent,
    /// Leaves the folder. In the first one it gives up.
    Back,
}

#[state_machine(Picker)]
pub trait Browse {
    #[transition]
    fn press(&mut self, key: Key, #[below] below: Below<'_, Self>) -> Next<Self>;
}

/// The order of the fields sorts folders first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub is_file: bool,
    pub name: OsString,
}

/// Only the path and the cursor are saved. Loading reads the folder again.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "(PathBuf, usize)", into = "(PathBuf, usize)")]
pub struct Folder {
    path: PathBuf,
    entries: Result<Vec<Entry>, String>,
    cursor: usize,
}

impl Folder {
    pub fn read(path: PathBuf) -> Self {
        Self { entries: list(&path).map_err(|error| error.to_string()), path, cursor: 0 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the folder holds, or why it cannot be read.
    pub fn entries(&self) -> Result<&[Entry], &str> {
        self.entries.as_deref().map_err(String::as_str)
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    fn move_to(&mut self, row: usize) {
        self.cursor = row.min(self.entries().unwrap_or_default().len().saturating_sub(1));
    }

    fn open(&self) -> Next<Self> {
        match self.entries().unwrap_or_default().get(self.cursor) {
            Some(Entry { is_file: true, name }) => Next::quit_with(self.path.join(name)),
            Some(Entry { is_file: false, name }) => Next::push(Self::read(self.path.join(name))),
            None => Next::stay(),
        }
    }
}

fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let entry = |it: fs::DirEntry| Entry { is_file: !it.path().is_dir(), name: it.file_name() };
    let mut entries: Vec<_> =
        fs::read_dir(folder)?.map(|it| it.map(entry)).collect::<Result<_, _>>()?;
    entries.sort();
    Ok(entries)
}

impl Browse for Folder {
    fn press(&mut self, key: Key, below: Below<'_, Self>) -> Next<Self> {
        match key {
            Key::Up => self.move_to(self.cursor.saturating_sub(1)),
            Key::Down => self.move_to(self.cursor + 1),
            Key::Open => return self.open(),
            Key::Back => return Next::pop(),
            Key::Parent if below.get::<Self>().is_some() => return Next::pop(),
            Key::Parent => {
                if let Some(parent) = self.path.parent() {
                    return Next::replace(Self::read(parent.to_owned()));
                }
            }
        }
        Next::stay()
    }
}

impl From<(PathBuf, usize)> for Folder {
    fn from((path, cursor): (PathBuf, usize)) -> Self {
        let mut folder = Self::read(path);
        folder.move_to(cursor);
        folder
    }
}

impl From<Folder> for (PathBuf, usize) {
    fn from(folder: Folder) -> Self {
        (folder.path, folder.cursor)
    }
}
