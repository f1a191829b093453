//! One line on the terminal that shows how far a long run has come.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use crate::tuning::{QUIET, REDRAW};

const ERASE_LINE: &str = "\r\x1b[K";

pub(crate) struct StatusLine {
    next_draw: Instant,
    is_shown: bool,
}

impl StatusLine {
    /// `None` unless standard error is a terminal that can erase a line.
    pub fn on_terminal() -> Option<Self> {
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        let line = || Self { next_draw: Instant::now() + QUIET, is_shown: false };
        (io::stderr().is_terminal() && !is_dumb).then(line)
    }

    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let now = Instant::now();
        if now >= self.next_draw {
            (self.next_draw, self.is_shown) = (now + REDRAW, true);
            // With wrapping off, a narrow terminal cuts the line, and it can still be erased.
            print_now(&format!("{ERASE_LINE}\x1b[?7l{}\x1b[?7h", line()));
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        if self.is_shown {
            print_now(ERASE_LINE);
        }
    }
}

/// The test harness would hold back `eprint!` until the test has ended, which it may never do.
pub(crate) fn print_now(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
