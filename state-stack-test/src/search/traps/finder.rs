//! What is known of each state that might be a trap.

use std::collections::VecDeque;

use crate::numbers::{InputNo, PerState};
use crate::tuning::FIRST_PATIENCE;

#[derive(Default)]
pub(crate) struct TrapFinder {
    pub(super) cases: PerState<Case>,
    /// The inputs spent on seeking suspects.
    pub(super) spent: usize,
}

/// A route after which no way home has been found so far.
#[derive(Clone)]
pub(super) struct Suspect {
    pub route: Vec<InputNo>,
    pub is_minimal: bool,
}

impl Suspect {
    pub fn unshortened(route: &[InputNo]) -> Self {
        Self { route: route.to_vec(), is_minimal: false }
    }
}

/// The case against one top state.
#[derive(Default)]
pub(super) struct Case {
    pub suspect: Option<Suspect>,
    /// The suspect's route before it was shortened.
    pub origin: Vec<InputNo>,
    pub retests: usize,
    pub spent: usize,
    pub is_closed: bool,
    /// The latest ways home that the quick test missed. It tries these first, so as not to be fooled twice.
    pub escapes: VecDeque<Vec<InputNo>>,
    pub longest_escape: usize,
}

impl Case {
    pub fn hold(&mut self, suspect: Suspect, origin: &[InputNo]) {
        (self.suspect, self.origin, self.retests) = (Some(suspect), origin.to_vec(), 0);
    }

    /// Whether a route of this length is worth a look.
    pub fn is_open(&self, length: usize) -> bool {
        let is_better = |suspect: &Suspect| !suspect.is_minimal && length < suspect.route.len() / 2;
        !self.is_closed && self.suspect.as_ref().is_none_or(is_better)
    }

    /// The effort of the quick test.
    pub fn patience(&self) -> usize {
        FIRST_PATIENCE.max(3 * self.longest_escape)
    }
}
