//! What a search has found.

use std::sync::Arc;

use crate::numbers::{InputNo, PerState, StateNo};
use crate::watch::panic::{Crash, Panic};

/// What is asked of a situation, and is a finding if it fails.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Check {
    Invariant(usize),
    /// That it can be drawn.
    Picture,
}

#[derive(Debug, Clone)]
pub(crate) enum Failure {
    Crash(Crash),
    /// With a panic if the check itself panicked.
    Check(Check, Option<Panic>),
    /// With whether the player can still finish or reset the stack.
    Trap {
        is_proved: bool,
        has_dead_end: bool,
    },
}

/// What the player sees at one moment.
#[derive(Debug, Clone)]
pub(crate) struct Still {
    pub stack: String,
    pub picture: Option<Arc<str>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub failure: Failure,
    pub route: Vec<InputNo>,
    /// The state to blame.
    pub state: Option<StateNo>,
    /// At the start and after each input that returned. Empty if the budget did not reach.
    pub film: Vec<Still>,
    /// Whether no run of inputs can be left out.
    pub is_minimal: bool,
    /// Whether its route has been played again with another result.
    pub is_flaky: bool,
    pub is_polished: bool,
}

impl Fault {
    pub fn new(failure: Failure, route: Vec<InputNo>, state: Option<StateNo>) -> Self {
        let (film, is_minimal, is_flaky, is_polished) = Default::default();
        Self { failure, route, state, film, is_minimal, is_flaky, is_polished }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.failure, &other.failure) {
            (Failure::Check(one, _), Failure::Check(other, _)) => one == other,
            (Failure::Crash(one), Failure::Crash(other)) => one.is_same(other),
            (Failure::Trap { .. }, Failure::Trap { .. }) => self.state == other.state,
            _ => false,
        }
    }

    /// The stack after this many of its inputs.
    pub fn stack_after(&self, inputs: usize) -> &str {
        match self.film.get(inputs) {
            Some(still) => &still.stack,
            None if self.film.is_empty() || self.is_flaky => "",
            None => "(panic)",
        }
    }

    /// A trap is shortened before it becomes a fault.
    pub fn may_be_shortened(&self) -> bool {
        !self.is_minimal && !self.is_flaky && !self.is_trap()
    }

    pub fn is_trap(&self) -> bool {
        matches!(self.failure, Failure::Trap { .. })
    }
}

/// What keeps the verdict from being sure.
#[derive(Debug, Clone)]
pub(crate) struct Warning {
    pub concern: Concern,
    pub route: Vec<InputNo>,
}

#[derive(Debug, Clone)]
pub(crate) enum Concern {
    /// No way home was found, on too little evidence to call it a trap.
    MaybeTrap(StateNo),
    /// A trap was proved, and yet more play got out of it.
    FalseProof(StateNo),
    /// Every situation had been seen, and yet play came to something new.
    NotExhaustive,
    /// What the route did at first, and what it did when it was played again.
    WentElsewhere { first: String, then: String },
}

/// The shortest known way to bring a state to the top, and how it looks then.
#[derive(Debug, Clone)]
pub(crate) struct Arrival {
    pub route: Vec<InputNo>,
    #[cfg_attr(not(feature = "html"), expect(dead_code, reason = "only the page shows it"))]
    pub picture: Option<Arc<str>>,
}

#[derive(Clone, Default)]
pub(crate) struct Outcome {
    pub faults: Vec<Fault>,
    pub warnings: Vec<Warning>,
    pub arrivals: PerState<Option<Arrival>>,
    /// For each `reach`, the route that met it.
    pub goals: Vec<Option<Vec<InputNo>>>,
    /// How many the breadth-first search saw.
    pub situations: Option<usize>,
    pub is_exhaustive: bool,
    pub is_cut_by_time: bool,
    pub played: usize,
}

impl Outcome {
    /// A game that does not repeat itself, or a fingerprint that leaves something out, is told once.
    pub fn warn(&mut self, concern: Concern, route: &[InputNo]) {
        let is_told = |known: &Warning| match (&known.concern, &concern) {
            (Concern::MaybeTrap(one), Concern::MaybeTrap(other)) => one == other,
            (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
        };
        self.is_exhaustive &= matches!(concern, Concern::MaybeTrap(_));
        if !self.warnings.iter().any(is_told) {
            self.warnings.push(Warning { concern, route: route.to_vec() });
        }
    }
}
