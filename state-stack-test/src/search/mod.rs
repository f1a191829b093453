//! The search. It knows inputs and states only by number.

mod escape;
mod fault;
mod guided;
mod judging;
mod map;
mod session;
mod shrink;
mod survey;
mod traps;
mod walk;

pub(crate) use fault::{Cause, Evidence, Fault};

use crate::game::{Game, Input, State};
use crate::misuse::Fallible;
use guided::Guide;
use session::{Session, Step};
use survey::Survey;

const LEAST_REPLAY_BUDGET: usize = 10_000;

/// What the user asked for.
#[derive(Debug, Clone)]
pub(crate) struct Rules {
    pub machine: &'static str,
    pub states: Vec<&'static str>,
    pub is_home: Vec<bool>,
    pub invariants: Vec<String>,
    /// How many inputs there are to choose from.
    pub choices: Input,
    pub has_fingerprint: bool,
    pub has_snapshots: bool,
    pub budget: usize,
    pub seed: u64,
}

impl Rules {
    pub fn has_home(&self) -> bool {
        self.is_home.contains(&true)
    }

    /// A finished stack is as good as home.
    fn is_safe(&self, top: Option<State>) -> bool {
        top.is_none_or(|top| self.is_home[top])
    }
}

/// What the search could not settle.
#[derive(Debug, Clone)]
pub(crate) enum Doubt {
    /// No way home was found, on too little evidence to call it a trap.
    MaybeTrap { top: State, route: Vec<Input> },
    /// A trap was proved, and yet more play got out of it.
    CoarseFingerprint { top: State, route: Vec<Input> },
}

pub(crate) struct Outcome {
    pub faults: Vec<Fault>,
    pub doubts: Vec<Doubt>,
    /// For each state, the shortest inputs known to bring it to the top.
    pub routes: Vec<Option<Vec<Input>>>,
    /// How many the breadth-first search saw.
    pub situations: Option<usize>,
    pub is_exhaustive: bool,
    pub is_replay: bool,
    pub played: usize,
}

pub(crate) fn explore(game: &mut dyn Game, rules: &Rules) -> Fallible<Outcome> {
    let mut guide = Guide::new(Session::begin(game, rules, rules.budget)?);
    let (mut situations, mut is_exhaustive) = (None, false);
    if rules.has_fingerprint {
        // The rest is for the guided search, which gets further if there is too much to see.
        let survey = Survey::run(&mut guide.session, &[], rules.budget - rules.budget / 4)?;
        situations = Some(survey.situations());
        is_exhaustive = survey.is_complete();
        if is_exhaustive {
            survey::check_determinism(&mut guide.session, &mut guide.rng)?;
        }
        is_exhaustive &= guide.accept_proofs(survey.traps(rules))?;
    }
    if !is_exhaustive {
        guide.search()?;
    }
    guide.session.polish_faults()?;
    if !is_exhaustive {
        guide.session.shorten_routes()?;
        guide.doubt_the_unjudged();
    }
    Ok(Outcome { situations, is_exhaustive, ..guide.session.outcome() })
}

pub(crate) fn replay(game: &mut dyn Game, rules: &Rules, script: &[Input]) -> Fallible<Outcome> {
    // A regression test must not pass because the budget was too small to judge it.
    let budget = rules.budget.max(LEAST_REPLAY_BUDGET + 100 * script.len());
    let mut guide = Guide::new(Session::begin(game, rules, budget)?);
    let session = &mut guide.session;
    let mut is_running = true;
    for input in script {
        is_running = session.step(*input) != Step::Panicked && session.game.top().is_some();
        if !is_running {
            break;
        }
    }
    // What the search for a way home comes across is not the script's doing.
    let mut faults = std::mem::take(&mut session.faults);
    if is_running && rules.has_home() {
        guide.judge_position()?;
        let traps = guide.session.faults.drain(..);
        faults.extend(traps.filter(|fault| matches!(fault.cause, Cause::Trap(_))));
    }
    guide.session.faults = faults;
    for fault in 0..guide.session.faults.len() {
        guide.session.trace(fault)?;
    }
    Ok(Outcome { is_replay: true, ..guide.session.outcome() })
}
