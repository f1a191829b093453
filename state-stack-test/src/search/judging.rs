//! Decides whether a suspect is reported as a trap, as a doubt, or not at all.

use super::escape::Attempts;
use super::guided::Guide;
use super::survey::Survey;
use super::traps::{LEAST_EFFORT, Suspect};
use super::{Cause, Doubt, Evidence, Fault};
use crate::game::{Input, State};
use crate::misuse::Fallible;

/// The effort of checking a proof, which only a fingerprint that leaves something out can fail.
const PROOF_CHECK: usize = 5_000;

impl Guide<'_> {
    /// Shares what is left before `until` among the suspects. The nearest to the start goes first
    /// and gets most, since the others often lie behind it, and its way home is then theirs too.
    pub fn judge_suspects(&mut self, until: usize) -> Fallible {
        let suspects = self.suspicions.iter_mut().enumerate();
        let mut suspects: Vec<_> =
            suspects.filter_map(|(top, it)| Some((top, it.suspect.take()?))).collect();
        let count = suspects.len();
        let share = self.session.left_before(until) / 2 / count.max(1);
        for (top, suspect) in suspects.iter_mut().filter(|(_, suspect)| !suspect.is_minimal) {
            *suspect = self.shorten(*top, &suspect.route, self.session.after(share))?;
        }
        suspects.sort_by_key(|(_, suspect)| suspect.route.len());
        for (judged, (top, suspect)) in suspects.into_iter().enumerate() {
            let left = self.session.left_before(until);
            let effort = match count - judged {
                1 => left,
                _ if judged == 0 => left / 3 * 2,
                waiting => left / waiting,
            };
            self.judge_suspect(top, suspect, self.session.after(effort))?;
        }
        self.session.polish_faults()
    }

    /// In a screen that is hard to leave, shortening can stray from a trap to what only looks like
    /// one. Then it is done again with more care, and at last left undone.
    fn judge_suspect(&mut self, top: State, suspect: Suspect, until: usize) -> Fallible {
        let left = |guide: &Self| guide.session.left_before(until);
        let origin = std::mem::take(&mut self.suspicions[top].origin);
        if !self.judge(top, &suspect, left(self))?
            || suspect.route == origin
            || self.test_hard(top, &origin, left(self) / 8)?.is_escape()
        {
            return Ok(());
        }
        let suspect = self.shorten_surely(top, &origin, self.session.after(left(self) / 2))?;
        if self.judge(top, &suspect, left(self))? && suspect.route != origin {
            self.judge(top, &Suspect::unshortened(&origin), left(self))?;
        }
        Ok(())
    }

    /// Doubts each state that was reached, and from which no way home is known.
    pub fn doubt_the_unjudged(&mut self) {
        // A finding may be the very thing that blocks the way.
        if !self.session.rules.has_home() || !self.session.faults.is_empty() {
            return;
        }
        for (top, route) in self.map.stranded() {
            if !self.suspicions[top].is_reported {
                self.session.doubts.push(Doubt::MaybeTrap { top, route: route.to_vec() });
            }
        }
    }

    /// Judges where the game is now, with all of the budget.
    pub fn judge_position(&mut self) -> Fallible {
        let Some(top) = self.top_away_from_home() else { return Ok(()) };
        let route = self.session.route.clone();
        let effort = self.session.left() - route.len();
        self.judge(top, &Suspect { route, is_minimal: true }, effort)?;
        Ok(())
    }

    /// Returns whether there is a way out.
    fn judge(&mut self, top: State, suspect: &Suspect, effort: usize) -> Fallible<bool> {
        let needs_proof = self.session.rules.has_fingerprint;
        let until = self.session.after(effort);
        let effort = if needs_proof { effort / 4 } else { effort };
        let Attempts::Failed { count, longest, inputs, known_patience } =
            self.test_hard(top, &suspect.route, effort)?
        else {
            return Ok(true);
        };
        let evidence = if needs_proof {
            let survey = Survey::run(&mut self.session, &suspect.route, until)?;
            if survey.finds_a_way_out() {
                return Ok(true);
            }
            survey.is_complete().then_some(Evidence::Proof)
        } else {
            // A long route that could not be shortened may only have gone a long way from home.
            let way_back = if suspect.is_minimal { 0 } else { 8 * suspect.route.len() };
            let patience = known_patience.unwrap_or(0).max(self.escapes[top].patience());
            // Where a way out takes luck, one that was found may have come early.
            let is_enough =
                inputs >= LEAST_EFFORT.max(3 * patience) && longest >= way_back.max(patience);
            is_enough.then_some(Evidence::Attempts { count, longest })
        };
        match evidence {
            Some(evidence) => self.report(top, suspect.clone(), evidence),
            // A screen that has proved hard before is most likely just hard again.
            None if known_patience.is_some() && !needs_proof => return Ok(false),
            None => {
                self.session.doubts.push(Doubt::MaybeTrap { top, route: suspect.route.clone() })
            }
        }
        self.suspicions[top].is_reported = true;
        Ok(false)
    }

    /// Reports the traps of a breadth-first search. Returns whether all of them hold.
    pub fn accept_proofs(&mut self, traps: Vec<(State, Vec<Input>)>) -> Fallible<bool> {
        let effort = PROOF_CHECK.min(self.session.left() / 4 / traps.len().max(1));
        let mut all_hold = true;
        for (top, route) in traps {
            if self.try_to_escape(&route, effort)?.is_escape() {
                self.session.doubts.push(Doubt::CoarseFingerprint { top, route });
                all_hold = false;
            } else {
                self.report(top, Suspect { route, is_minimal: true }, Evidence::Proof);
            }
            self.suspicions[top].is_reported = true;
        }
        Ok(all_hold)
    }

    fn report(&mut self, top: State, suspect: Suspect, evidence: Evidence) {
        let mut fault = Fault::new(Cause::Trap(evidence), suspect.route, Some(top));
        fault.is_minimal = suspect.is_minimal;
        self.session.faults.push(fault);
    }
}
