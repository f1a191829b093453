//! Writes the page of a failing test under the target folder.

use std::panic::Location;
use std::path::{self, Path, PathBuf};
use std::{env, fs, thread};

use crate::quote::Plain;
use crate::report::facts::Facts;

impl Facts {
    /// Returns a line that says where the page is, or why it is not.
    pub(in crate::report) fn save_page(&self, caller: &Location) -> String {
        // A test's thread has its name, so tests that run side by side write different files.
        let name = format!(
            "{}-{}-{}",
            self.rules.machine,
            thread::current().name().unwrap_or("run"),
            caller.line()
        );
        let name: String =
            name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        let folder = target_folder().join("state-stack");
        let file = folder.join(name).with_extension("html");
        let shown =
            Plain(&path::absolute(&file).unwrap_or(file.clone()).to_string_lossy()).to_string();
        match fs::create_dir_all(folder).and_then(|()| fs::write(file, self.page())) {
            Ok(()) => format!("to step through it, open {shown}"),
            Err(error) => format!("the page could not be written to {shown}: {error}"),
        }
    }
}

/// Cargo tells a test nothing of it, but the test lies inside, and Cargo leaves its mark there.
fn target_folder() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    let is_marked = |folder: &&Path| {
        ["CACHEDIR.TAG", ".rustc_info.json"].iter().any(|it| folder.join(it).exists())
    };
    let found = program.ancestors().find(is_marked).map(Path::to_owned);
    found
        .or_else(|| env::var_os("CARGO_TARGET_DIR").map(PathBuf::from))
        .unwrap_or_else(|| "target".into())
}
