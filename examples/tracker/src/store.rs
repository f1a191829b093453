//! The data, and the file that it lives in.

use std::fs::File;
use std::mem;
use std::path::{Path, PathBuf};

use crate::data::Data;
use crate::disk::{Flush, cannot_write, open_lock, read_text, write_json};

#[derive(Debug)]
pub struct Store {
    data: Data,
    file: Option<PathBuf>,
}

impl Store {
    /// A file that does not exist is created by the first change.
    pub fn open(file: &Path) -> Result<Self, String> {
        Ok(Self { data: read(file)?.unwrap_or_default(), file: Some(file.to_owned()) })
    }

    pub fn in_memory(data: Data) -> Self {
        Self { data, file: None }
    }

    pub fn data(&self) -> &Data {
        &self.data
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Reads the file again, and returns the old data if it differs.
    pub fn reload(&mut self) -> Result<Option<Data>, String> {
        let latest = self.latest()?;
        Ok((latest != self.data).then(|| mem::replace(&mut self.data, latest)))
    }

    /// Changes what the file holds now, so it overwrites neither a damaged file nor another's work.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Data) -> Result<T, String>,
    ) -> Result<T, String> {
        let _until_it_is_written = self.file().map(lock).transpose()?;
        let mut data = self.latest()?;
        let outcome = change(&mut data)?;
        if let Some(file) = &self.file {
            write_json(file, &data, Flush::Now)?;
        }
        self.data = data;
        Ok(outcome)
    }

    /// Some editors remove a file while they save it, so a missing one counts as unchanged.
    fn latest(&self) -> Result<Data, String> {
        let on_disk = self.file().map(read).transpose()?.flatten();
        Ok(on_disk.unwrap_or_else(|| self.data.clone()))
    }
}

/// Waits for any other tracker that is changing the file.
fn lock(file: &Path) -> Result<File, String> {
    let locked = open_lock(file).and_then(|lock| lock.lock().map(|()| lock));
    locked.map_err(|error| cannot_write(file, &error))
}

fn read(file: &Path) -> Result<Option<Data>, String> {
    let parse = |json: String| {
        Data::parse(&json).map_err(|cause| format!("{} is damaged: {cause}", file.display()))
    };
    read_text(file)?.map(parse).transpose()
}
