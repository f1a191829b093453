//! Decides whether a suspect is reported as a trap, as a warning, or not at all.

use crate::numbers::{InputNo, StateNo};
use crate::search::breadth_first;
use crate::search::outcome::{Concern, Failure, Fault};
use crate::search::rover::Rover;
use crate::search::shrink::Verdict;
use crate::search::situations::{ProvedTrap, Situations};
use crate::search::traps::escape::{Attempts, Escaped};
use crate::search::traps::finder::{Suspect, TrapFinder};
use crate::search::traps::seeking::top_in_play;
use crate::search::traps::shortening::extend;
use crate::search::traps::waits::{cost_of_waiting, inputs_to_hold};
use crate::tuning::{FREE_SHRINKING, LEAST_EFFORT, PROOF_CHECK, WAITS_IN_A_ROW};

impl TrapFinder {
    /// Shares what is left before `until` among the suspects. The nearest to the start goes first
    /// and gets most, since the others often lie behind it, and its way home is then theirs too.
    pub fn judge_suspects(&mut self, rover: &mut Rover, until: usize) {
        self.suspect_the_stranded(
            rover,
            rover.session.budget.after(rover.session.budget.left_before(until) / 4),
        );
        self.judge_those_held(rover, until);
        rover.session.polish_new_faults();
    }

    /// Judges where the game is now, with all of the budget.
    pub fn judge_position(&mut self, rover: &mut Rover, is_to_shorten: bool) {
        let Some(top) = top_in_play(rover) else { return };
        let (route, budget) = (rover.session.route.clone(), &rover.session.budget);
        let until = budget.after(budget.left() / 2);
        if !is_to_shorten {
            _ = self.judge(rover, top, &Suspect { route, is_minimal: true }, until);
        } else if self.test_hard(rover, top, &route, self.sure_effort(top, &route)).is_ok() {
            // Only now is it safe to play on: a walk from a free situation may fall into a trap.
            let Some((top, route)) = self.settle(rover, top, &route, until) else { return };
            self.cases[top].hold(Suspect::unshortened(&route), &route);
            self.judge_those_held(rover, until);
        }
    }

    /// Warns of each state that was reached, and from which no way home is known.
    pub fn warn_of_the_unjudged(&self, rover: &mut Rover) {
        let outcome = &mut rover.session.outcome;
        // A finding or a suspect may be the very thing that blocks the way.
        if rover.session.rules.has_home
            && !outcome.is_exhaustive
            && outcome.faults.is_empty()
            && outcome.warnings.is_empty()
        {
            rover
                .map
                .stranded()
                .into_iter()
                .for_each(|(top, route)| outcome.warn(Concern::MaybeTrap(top), &route));
        }
    }

    /// Reports the traps of a breadth-first search, unless play gets out of them.
    pub fn accept_proofs(&mut self, rover: &mut Rover, seen: &Situations, is_minimal: bool) {
        let traps = if rover.session.rules.has_home { seen.traps() } else { Vec::new() };
        let share = rover.session.budget.left() / 2 / traps.len().max(1);
        for ProvedTrap { state, branch, has_dead_end } in traps {
            if std::mem::replace(&mut self.cases[state].is_closed, true) {
                continue;
            }
            let route = rover.session.trail().tree().route(branch);
            let until = rover.session.budget.after(share);
            let checked = self
                .test_hard(rover, state, &route, PROOF_CHECK.min(share / 2))
                .and_then(|mut attempts| {
                    let inputs = inputs_to_hold(rover, &route);
                    let cost = cost_of_waiting(rover, route.len(), &inputs);
                    on_loan(rover, cost, |rover, loan| {
                        self.wait(rover, state, &route, &mut attempts, &inputs, until + loan)
                    })
                });
            match checked {
                Ok(_) => report(
                    rover,
                    state,
                    Suspect { route, is_minimal },
                    Failure::Trap { is_proved: true, has_dead_end },
                ),
                Err(Escaped) => rover.session.outcome.warn(Concern::FalseProof(state), &route),
            }
        }
    }

    fn judge_those_held(&mut self, rover: &mut Rover, until: usize) {
        let held =
            self.cases.iter_mut().filter_map(|(top, case)| Some((top, case.suspect.take()?)));
        let mut suspects: Vec<_> = held.collect();
        let count = suspects.len();
        let share = rover.session.budget.left_before(until) / 2 / count.max(1);
        for (top, suspect) in suspects.iter_mut().filter(|(_, suspect)| !suspect.is_minimal) {
            *suspect = self.shorten(rover, *top, &suspect.route, rover.session.budget.after(share));
        }
        suspects.sort_by_key(|(_, suspect)| suspect.route.len());
        for (judged, (top, suspect)) in suspects.into_iter().enumerate() {
            let left = rover.session.budget.left_before(until);
            let effort = match count - judged {
                1 => left,
                _ if judged == 0 => left / 3 * 2,
                waiting => left / waiting,
            };
            if !self.cases[top].is_closed {
                self.judge_with_origin(rover, top, &suspect, rover.session.budget.after(effort));
            }
        }
    }

    /// In a screen that is hard to leave, shortening can stray from a trap to what only looks like
    /// one. Then it is done again with more care, and at last left undone.
    fn judge_with_origin(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        suspect: &Suspect,
        until: usize,
    ) {
        let left = |rover: &Rover| rover.session.budget.left_before(until);
        let origin = std::mem::take(&mut self.cases[top].origin);
        if self.judge(rover, top, suspect, until).is_ok()
            || suspect.route == origin
            || self.test_hard(rover, top, &origin, left(rover) / 8).is_err()
        {
            return;
        }
        let suspect =
            self.shorten_surely(rover, top, &origin, rover.session.budget.after(left(rover) / 2));
        if self.judge(rover, top, &suspect, until).is_err() && suspect.route != origin {
            _ = self.judge(rover, top, &Suspect::unshortened(&origin), until);
        }
    }

    fn judge(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        suspect: &Suspect,
        until: usize,
    ) -> Result<(), Escaped> {
        if rover.session.rules.has_fingerprint {
            let effort = rover.session.budget.left_before(until) / 8;
            self.test_hard(rover, top, &suspect.route, effort.min(PROOF_CHECK))?;
            let halfway = rover.session.budget.after(4 * effort);
            let seen = breadth_first::search(&mut rover.session, &suspect.route, |_| halfway);
            if seen.is_complete() && !seen.has_a_way_out() {
                self.accept_proofs(rover, &seen, suspect.is_minimal);
                return Ok(());
            }
            // An exhaustive search has seen the way, even if there is no budget to see it again.
            if seen.has_a_way_out() || rover.session.outcome.is_exhaustive {
                return Err(Escaped);
            }
        }
        let evidence = self.outlasts(rover, top, suspect, until)?;
        self.cases[top].is_closed = true;
        let Some(Attempts { rest, has_dead_end, .. }) = evidence else {
            rover.session.outcome.warn(Concern::MaybeTrap(top), &suspect.route);
            return Ok(());
        };
        let (state, route) = rest.unwrap_or_else(|| (top, suspect.route.clone()));
        let until = rover.session.budget.after(FREE_SHRINKING.min(rover.session.budget.left() / 4));
        let suspect = extend(&mut rover.session, suspect, state, &route, until);
        self.cases[state].is_closed = true;
        report(rover, state, suspect, Failure::Trap { is_proved: false, has_dead_end });
        Ok(())
    }

    /// The attempts, if they were enough to call it a trap.
    fn outlasts(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        suspect: &Suspect,
        until: usize,
    ) -> Result<Option<Attempts>, Escaped> {
        let route: &[InputNo] = &suspect.route;
        // A long route that could not be shortened may only have gone a long way from home.
        let way_back = if suspect.is_minimal { 0 } else { 8 * route.len() };
        let inputs = inputs_to_hold(rover, route);
        let for_waits = cost_of_waiting(rover, route.len(), &inputs);
        // The more inputs there are, the longer chance takes to find the few that lead out.
        let for_attempts =
            4 * (LEAST_EFFORT + way_back + self.cases[top].patience()) + for_waits / 4;
        let for_ticks = WAITS_IN_A_ROW * rover.session.rules.settings.longest_wait;
        on_loan(rover, for_waits.saturating_add(for_attempts + for_ticks), |rover, loan| {
            // A verdict is worth more than the rest of the search, so what has worked before may take any of it.
            let (until, all) = (until + loan, rover.session.budget.after(usize::MAX));
            let is_affordable = rover.session.budget.fits(route.len(), all);
            if is_affordable && self.seems_trapped(rover, 0, top, route, all) == Verdict::Lost {
                return Err(Escaped);
            }
            self.wait(rover, top, route, &mut Attempts::default(), &rover.map.ticks.clone(), all)?;

            let (effort, kept) =
                (rover.session.budget.left_before(until), for_waits.saturating_add(for_ticks));
            let effort = effort.saturating_sub(kept).max(effort.saturating_sub(loan) / 4);
            let mut attempts = self.test_hard(rover, top, route, effort)?;
            let is_payable = rover.session.budget.fits(for_waits + route.len(), all);
            let until =
                if is_payable { until.max(rover.session.budget.after(kept)) } else { until };
            let is_paid = self.wait(rover, top, route, &mut attempts, &inputs, until)?;

            // Where a way out takes luck, one that was found may have come early.
            let patience = attempts.patience.max(self.cases[top].patience());
            let is_enough = attempts.inputs >= LEAST_EFFORT.max(3 * patience)
                && attempts.longest >= way_back.max(patience);
            Ok((is_paid && is_enough).then_some(attempts))
        })
    }
}

/// Where `cost` would take most of what is left, the default budget grows by what `test` spends.
fn on_loan<R>(rover: &mut Rover, cost: usize, test: impl FnOnce(&mut Rover, usize) -> R) -> R {
    let budget = &mut rover.session.budget;
    let (before, loan) =
        (budget.played, budget.borrow(if cost > budget.left() / 2 { cost } else { 0 }));
    let result = test(rover, loan);
    let budget = &mut rover.session.budget;
    budget.give_back(loan.saturating_sub(budget.played - before));
    result
}

fn report(rover: &mut Rover, state: StateNo, suspect: Suspect, trap: Failure) {
    rover.session.record(Fault {
        is_minimal: suspect.is_minimal,
        ..Fault::new(trap, suspect.route, Some(state))
    });
}
