//! The data, and the file that it lives in.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use tempfile::NamedTempFile;

use crate::data::Data;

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

fn read(file: &Path) -> Result<Option<Data>, String> {
    let parse = |json: String| {
        Data::parse(&json).map_err(|cause| format!("{} is damaged: {cause}", file.display()))
    };
    read_text(file)?.map(parse).transpose()
}

pub fn read_text(file: &Path) -> Result<Option<String>, String> {
    match fs::read_to_string(file) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", file.display())),
    }
}

/// Whether to wait until the disk has the bytes, which is too slow to do for every key.
#[derive(PartialEq)]
pub enum Flush {
    Now,
    Later,
}

pub fn write_json(file: &Path, value: &impl serde::Serialize, flush: Flush) -> Result<(), String> {
    let json = serde_json::to_string_pretty(value).map_err(io::Error::from);
    json.and_then(|json| replace(file, &(json + "\n"), flush))
        .map_err(|error| format!("cannot write {}: {error}", file.display()))
}

/// Renames a whole new file over the old one, so that nobody reads half of it.
fn replace(file: &Path, text: &str, flush: Flush) -> io::Result<()> {
    if !file.try_exists()? {
        return fs::write(file, text);
    }
    let file = file.canonicalize()?;
    let permissions = file.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut new = NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(permissions)?;
    if flush == Flush::Now {
        new.as_file().sync_data()?;
    }
    new.persist(file)?;
    Ok(())
}
