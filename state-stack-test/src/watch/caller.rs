//! Finds the user's code behind a panic whose place is in a library, where many bugs share one line.

use std::backtrace::Backtrace;
use std::fmt;

/// The folders that only the standard library and downloaded crates lie in.
const LIBRARY_FOLDERS: [&str; 4] =
    ["/rustc/", "/rustlib/src/", "/registry/src/", "/git/checkouts/"];
const OWN_CRATES: [&str; 5] = ["std", "core", "alloc", "__rustc", "state_stack_test"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Caller {
    Line(String),
    /// A build with no debug information has no lines, and the address tells two calls apart.
    Function {
        name: String,
        address: String,
    },
}

impl Caller {
    /// Call it in the panic hook. It is slow.
    pub fn behind(file: &str) -> Option<Self> {
        is_a_library(file)
            .then(|| Self::in_backtrace(&format!("{:#}", Backtrace::force_capture()), file))?
    }

    /// A frame is a line `3: 0x5612 - name`, and then perhaps one `at file:line:column`.
    fn in_backtrace(backtrace: &str, panicked_in: &str) -> Option<Self> {
        let mut lines = backtrace.lines().map(str::trim).peekable();
        let mut is_past_the_panic = false;
        while let Some(frame) = lines.next() {
            let line = lines.next_if(|line| line.starts_with("at ")).map(|line| &line[3..]);
            let (address, name) = frame.split_once(" - ").unwrap_or(("", frame));
            is_past_the_panic |= name.contains("__rust_end_short_backtrace");
            let is_users = match line {
                Some(line) => !is_a_library(line),
                None => is_users_function(name, panicked_in),
            };
            if is_past_the_panic && is_users {
                let address = address.rsplit(' ').next().unwrap_or_default().to_owned();
                let name = name.rsplit_once("::h").map_or(name, |(name, _hash)| name).to_owned();
                return Some(
                    line.map_or(Self::Function { name, address }, |it| Self::Line(it.into())),
                );
            }
        }
        None
    }
}

fn is_a_library(file: &str) -> bool {
    let file = file.replace('\\', "/");
    file.starts_with("library/") || LIBRARY_FOLDERS.iter().any(|folder| file.contains(folder))
}

/// Whether the function, or the type or trait of its impl, is in another crate than those that panicked.
fn is_users_function(name: &str, panicked_in: &str) -> bool {
    let panicked_in = panicked_in.replace(['\\', '-'], "_").replace('/', "_");
    let without_arguments = name.trim_start_matches('<').split('<').next().unwrap_or_default();
    let mut crates = without_arguments.split(" as ").filter_map(|path| path.split_once("::"));
    crates.any(|(name, _)| {
        let name = name
            .split('[')
            .next()
            .unwrap_or(name)
            .trim_start_matches("&mut ")
            .trim_start_matches('&');
        !OWN_CRATES.contains(&name) && !panicked_in.contains(&format!("_{name}_"))
    })
}

impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Line(text) | Self::Function { name: text, .. }) = self;
        f.write_str(text)
    }
}
