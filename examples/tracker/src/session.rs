//! The file in which one running tracker keeps its screens.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::disk::{Flush, cannot_write, open_lock, read_text, write_json};

/// Locked for as long as it lives, so that another tracker takes another file.
#[derive(Debug)]
pub struct SessionFile {
    path: PathBuf,
    /// Without one, as in a read-only folder, the file can only be read.
    lock: io::Result<File>,
}

#[derive(Deserialize)]
struct Summary {
    has_draft: bool,
}

impl SessionFile {
    /// Of the files that no other tracker has, the first with unsaved text, or else the first.
    pub fn claim(data_file: &Path) -> Self {
        let mut first = None;
        let mut path = data_file.with_added_extension("screens");
        for next in 2.. {
            let is_last = !path.exists();
            if let Some(file) = Self::try_claim(path) {
                if file.has_draft() {
                    return file;
                }
                first.get_or_insert(file);
            }
            if is_last && first.is_some() {
                break;
            }
            path = data_file.with_added_extension(format!("screens-{next}"));
        }
        first.expect("the loop ends once it has a file")
    }

    fn try_claim(path: PathBuf) -> Option<Self> {
        let lock = open_lock(&path).map_err(TryLockError::Error);
        match lock.and_then(|file| file.try_lock().map(|()| file)) {
            Ok(file) => Some(Self { path, lock: Ok(file) }),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(error)) => Some(Self { path, lock: Err(error) }),
        }
    }

    fn has_draft(&self) -> bool {
        let json = self.read().ok().flatten().unwrap_or_default();
        serde_json::from_str(&json).is_ok_and(|it: Summary| it.has_draft)
    }

    pub fn read(&self) -> Result<Option<String>, String> {
        read_text(&self.path)
    }

    pub fn write(&self, session: &impl serde::Serialize) -> Result<(), String> {
        self.lock.as_ref().map_err(|error| cannot_write(&self.path, error))?;
        write_json(&self.path, session, Flush::Later)
    }
}
