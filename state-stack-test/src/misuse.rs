//! What makes a search impossible. `run` panics with one of these.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::tuning::MAX_INPUTS;
use crate::watch::panic::Panic;

#[derive(Debug)]
pub(crate) enum Misuse {
    NoInputs,
    TooManyInputs,
    NoBudget,
    NoSuchPosition {
        position: usize,
        choices: usize,
    },
    StartPanicked(Panic),
    StartsFinished,
    /// The fingerprint, the weights or a measure of progress.
    ClosurePanicked {
        option: &'static str,
        inputs: String,
        panic: Panic,
    },
    SnapshotPanicked(Panic),
}

impl Misuse {
    /// Ends the search from wherever it is.
    #[cold]
    pub fn raise(self) -> ! {
        if cfg!(panic = "abort") {
            panic!("{self}");
        }
        panic::resume_unwind(Box::new(self))
    }

    /// Turns a misuse in `search` into a panic at the user's call.
    #[track_caller]
    pub fn reported<R>(search: impl FnOnce() -> R) -> R {
        match panic::catch_unwind(AssertUnwindSafe(search)).map_err(|it| it.downcast::<Self>()) {
            Ok(result) => result,
            Err(Ok(misuse)) => panic!("{misuse}"),
            Err(Err(other)) => panic::resume_unwind(other),
        }
    }
}

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cannot explore: ")?;
        match self {
            Self::NoInputs => write!(f, "there are no inputs: give the `Explorer` at least one"),
            Self::TooManyInputs => write!(
                f,
                "there are more than {MAX_INPUTS} inputs: give the `Explorer` one of each kind"
            ),
            Self::NoBudget => {
                write!(f, "the budget is zero: give `budget` the number of inputs to play")
            }
            Self::NoSuchPosition { position, choices } => write!(
                f,
                "there is no input at position {position}, among {choices}: \
                 the list of inputs has changed since this line was printed"
            ),
            Self::StartPanicked(panic) => write!(f, "`start` panicked, before any input{panic}"),
            Self::StartsFinished => {
                write!(f, "`start` returned a finished stack: enter a state before returning it")
            }
            Self::ClosurePanicked { option, inputs, panic } => write!(
                f,
                "the `{option}` closure panicked, not the game{panic}\n  = inputs: {inputs}\n  \
                 = help: it must have a value in every situation, also for a finished stack"
            ),
            Self::SnapshotPanicked(panic) => write!(f, "copying a snapshot panicked{panic}"),
        }
    }
}
