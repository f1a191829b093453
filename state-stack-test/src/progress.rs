//! One line on the terminal that shows how far a long run has come.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// A run shorter than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

pub(crate) struct Progress {
    next_draw: Instant,
    is_shown: bool,
}

impl Progress {
    /// How many inputs pass between two looks at the clock.
    pub const STRIDE: usize = 64;

    pub fn on_terminal() -> Option<Self> {
        let progress = || Self { next_draw: Instant::now() + QUIET, is_shown: false };
        io::stderr().is_terminal().then(progress)
    }

    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let now = Instant::now();
        if now >= self.next_draw {
            (self.next_draw, self.is_shown) = (now + REDRAW, true);
            // With wrapping off, a narrow terminal cuts the line, and it can still be erased.
            draw(&format!("{ERASE_LINE}\x1b[?7l{}\x1b[?7h", line()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            draw(ERASE_LINE);
        }
    }
}

/// The test harness would hold back `eprint!` until the test has ended.
fn draw(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
