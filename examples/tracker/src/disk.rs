//! Reads, locks and replaces files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn read_text(file: &Path) -> Result<Option<String>, String> {
    match fs::read_to_string(file) {
        Ok(text) => Ok(Some(text.trim_start_matches('\u{feff}').to_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", file.display())),
    }
}

/// Two names of one file must share its lock, and a link must stay a link.
fn behind_links(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}

/// What to lock for `file`, which cannot hold a lock itself, since each write replaces it.
pub fn open_lock(file: &Path) -> io::Result<File> {
    File::options().append(true).create(true).open(behind_links(file).with_added_extension("lock"))
}

/// Whether to wait until the disk has the bytes, which is too slow to do for every key.
#[derive(PartialEq)]
pub enum Flush {
    Now,
    Later,
}

/// The caller holds the file's lock.
pub fn write_json(file: &Path, value: &impl serde::Serialize, flush: Flush) -> Result<(), String> {
    let json = serde_json::to_string_pretty(value).map_err(io::Error::from);
    json.and_then(|json| replace(&behind_links(file), &(json + "\n"), flush))
        .map_err(|error| cannot_write(file, &error))
}

pub fn cannot_write(file: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", file.display())
}

/// Renames a whole new file into place, so that a failure leaves what was there, or nothing.
fn replace(file: &Path, text: &str, flush: Flush) -> io::Result<()> {
    let permissions = file.metadata().ok().map(|it| it.permissions());
    if permissions.as_ref().is_some_and(|it| it.readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let path = file.with_added_extension("new");
    let mut new = File::create(&path)?;
    if let Some(permissions) = permissions {
        new.set_permissions(permissions)?;
    }
    new.write_all(text.as_bytes())?;
    if flush == Flush::Now {
        new.sync_data()?;
    }
    fs::rename(path, file)
}
