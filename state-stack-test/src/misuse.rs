//! What makes a search impossible. `run` panics with one of these.

use std::fmt;

use crate::game::MAX_INPUTS;
use crate::panics::Panic;
use crate::report::text::Quoted;

pub(crate) type Fallible<T = ()> = Result<T, Box<Misuse>>;

#[derive(Debug)]
pub(crate) enum Misuse {
    NoInputs,
    TooManyInputs,
    NoBudget,
    StartPanicked(Panic),
    StartsFinished,
    FingerprintPanicked { inputs: String, panic: Panic },
    ClonePanicked(Panic),
    NotDeterministic { inputs: String, first: String, then: String, has_snapshots: bool },
}

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoInputs => write!(f, "there are no inputs: give `Explorer::new` at least one"),
            Self::TooManyInputs => write!(
                f,
                "there are more than {MAX_INPUTS} inputs: give `Explorer::new` one of each kind"
            ),
            Self::NoBudget => {
                write!(f, "the budget is zero: give `budget` the number of inputs to play")
            }
            Self::StartPanicked(panic) => {
                write!(f, "`start` panicked, before any input{}", Quoted(panic))
            }
            Self::StartsFinished => {
                write!(f, "`start` returned a finished stack: enter a state before returning it")
            }
            Self::FingerprintPanicked { inputs, panic } => write!(
                f,
                "the fingerprint panicked, not the game{}\n  = inputs: {inputs}\n  \
                 = help: it must have a value in every situation, also for a finished stack",
                Quoted(panic)
            ),
            Self::ClonePanicked(panic) => {
                write!(f, "`clone` panicked while copying a snapshot{}", Quoted(panic))
            }
            Self::NotDeterministic { inputs, first, then, has_snapshots } => {
                write!(
                    f,
                    "the game is not deterministic: a replay went elsewhere\n  \
                     = inputs: {inputs}\n  = first: {first}\n  = then: {then}\n  \
                     = help: seed random numbers in `start`, and look for clocks, files, statics \
                     and the order of a `HashMap`"
                )?;
                if *has_snapshots {
                    write!(f, "\n  = help: a snapshot must not share an `Rc` with its original")?;
                }
                Ok(())
            }
        }
    }
}
