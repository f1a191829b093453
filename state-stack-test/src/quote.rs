//! Puts the user's text into ours, so that it stays text.

use std::fmt::{self, Display, Write};

use crate::tuning::MAX_ROWS;

/// The user's text, with whatever would steer a terminal or break a line written as an escape.
pub(crate) struct Plain<'a>(pub &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.chars() {
            if steers(c) {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

/// Whether it is a control character, or reorders the text around it.
pub(crate) fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Each line of the user's text behind a margin, to follow a headline.
pub(crate) struct Block<'a>(pub &'a str);

impl Display for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .lines()
            .try_for_each(|line| write!(f, "\n{}", format!("  | {}", Plain(line)).trim_end()))
    }
}

pub(crate) fn without_middle(mut rows: Vec<String>, gap: impl Fn(usize) -> String) -> Vec<String> {
    if rows.len() > MAX_ROWS {
        let middle = MAX_ROWS / 3..rows.len() - MAX_ROWS / 3;
        rows.splice(middle.clone(), [gap(middle.len())]);
    }
    rows
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
