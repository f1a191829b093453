//! Notices that the data file was changed, as by an editor, `git pull` or a second tracker.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Message;

#[derive(Debug)]
pub struct Watcher {
    file: PathBuf,
    seen: Option<(SystemTime, u64)>,
}

impl Watcher {
    /// Its first look always reports, so no change falls between loading and watching.
    pub fn new(file: &Path) -> Self {
        Self { file: file.to_owned(), seen: None }
    }

    pub fn look(&mut self) -> Option<Message> {
        let metadata = self.file.metadata().ok()?;
        let stamp = (metadata.modified().ok()?, metadata.len());
        (self.seen.replace(stamp) != Some(stamp)).then_some(Message::FileChanged)
    }
}
