//! The kinds of finding.

use std::fmt;

use crate::search::outcome::{Check, Failure};

/// What kind of thing a [`Finding`](crate::Finding) is.
///
/// ```
#[doc = example_game!()]
/// let report = Explorer::new(start, Key::ALL, play).run();
/// assert!(report.findings().iter().all(|finding| finding.kind() != FindingKind::Panic));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// The last input panics, or a picture that was drawn after it. Panics are one finding if they have the
    /// same place, state and message, apart from the values in it.
    Panic,
    /// An invariant is false after the last input, or its check panics. One for each invariant.
    Invariant,
    /// There is no way home after the last input. One for each state that cannot be left.
    Trap,
}

impl FindingKind {
    pub(crate) fn of(failure: &Failure) -> Self {
        match failure {
            Failure::Crash(_) | Failure::Check(Check::Picture, _) => Self::Panic,
            Failure::Check(Check::Invariant(_), _) => Self::Invariant,
            Failure::Trap { .. } => Self::Trap,
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Panic => "panic",
            Self::Invariant => "invariant",
            Self::Trap => "trap",
        })
    }
}
