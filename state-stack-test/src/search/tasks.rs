//! What an explorer can be asked to do: to search, to replay, or to shrink.

use crate::game::subject::Game;
use crate::numbers::InputNo;
use crate::search::breadth_first;
use crate::search::budget::{Budget, percent};
use crate::search::checks::Played;
use crate::search::guided::GuidedSearch;
use crate::search::outcome::{Check, Failure, Fault, Outcome};
use crate::search::rover::Rover;
use crate::search::rules::Rules;
use crate::search::session::Session;
use crate::search::traps::finder::TrapFinder;
use crate::tuning::{
    DEFAULT_BUDGET, FOR_BREADTH_FIRST, LEAST_REPLAY_BUDGET, REPLAYS_OF_A_SESSION, SPARE_FOR_WAITS,
};

pub(crate) fn explore(game: &mut dyn Game, rules: &Rules) -> Outcome {
    let budget = match rules.settings.budget {
        Some(inputs) => Budget::new(inputs, 0, rules.settings.time_limit),
        None => Budget::new(DEFAULT_BUDGET, SPARE_FOR_WAITS, rules.settings.time_limit),
    };
    let (mut rover, mut traps) =
        (Rover::new(Session::new(game, rules, budget)), TrapFinder::default());
    if rules.has_fingerprint {
        let seen = breadth_first::search(&mut rover.session, &[], |it| {
            percent(FOR_BREADTH_FIRST, it.limit())
        });
        traps.accept_proofs(&mut rover, &seen, true);
        // From here on, anything new withdraws the claim.
        let outcome = &mut rover.session.outcome;
        outcome.situations = Some(seen.all.len());
        outcome.is_exhaustive = seen.is_complete() && outcome.warnings.is_empty();
    }
    GuidedSearch::default().run(&mut rover, &mut traps);
    rover.session.polish_all();
    traps.warn_of_the_unjudged(&mut rover);
    rover.session.finish()
}

pub(crate) fn replay(game: &mut dyn Game, rules: &Rules, recording: &[InputNo]) -> Outcome {
    let (mut rover, is_running) = play_recording(game, rules, recording);
    // What the search for a way home comes across is not the recording's doing.
    let mut faults = std::mem::take(&mut rover.session.outcome.faults);
    if is_running && rules.has_home {
        TrapFinder::default().judge_position(&mut rover, false);
        faults.extend(rover.session.outcome.faults.drain(..).filter(Fault::is_trap));
    }
    faults.iter_mut().for_each(|fault| rover.session.film(fault));
    Outcome { faults, ..rover.session.finish() }
}

/// The outcome has at most one fault: a panic if there is one, or else the first.
pub(crate) fn shrink(game: &mut dyn Game, rules: &Rules, recording: &[InputNo]) -> Outcome {
    let (mut rover, is_running) = play_recording(game, rules, recording);
    if is_running && rules.has_home && rover.session.outcome.faults.is_empty() {
        TrapFinder::default().judge_position(&mut rover, true);
        rover.session.outcome.faults.retain(Fault::is_trap);
    }
    let mut session = rover.session;
    session.outcome.faults.sort_by_key(|fault| !matches!(fault.failure, Failure::Crash(_)));
    if !session.outcome.faults.is_empty() {
        session.polish(0, session.budget.left());
        session.outcome.faults.truncate(1);
    }
    session.finish()
}

/// Returns whether the game still runs at the end.
fn play_recording<'s>(
    game: &'s mut dyn Game,
    rules: &'s Rules,
    recording: &[InputNo],
) -> (Rover<'s>, bool) {
    // A regression test must not pass because the budget was too small to judge it.
    let least = LEAST_REPLAY_BUDGET + REPLAYS_OF_A_SESSION * recording.len();
    let inputs = rules.settings.budget.unwrap_or(DEFAULT_BUDGET).max(least);
    let mut session =
        Session::new(game, rules, Budget::new(inputs, SPARE_FOR_WAITS, rules.settings.time_limit));
    session.unbroken.extend(rules.has_picture.then_some(Check::Picture));
    let mut rover = Rover::new(session);
    let session = &mut rover.session;
    let is_running = recording
        .iter()
        .all(|input| session.checked_step(*input) != Played::Panicked && session.top().is_some());
    session.unbroken.retain(|check| *check != Check::Picture);
    (rover, is_running)
}
