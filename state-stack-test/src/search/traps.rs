//! Finds situations with no way home.
//!
//! Failing to find a way proves nothing, so a suspect meets ever harder tests.

use super::escape::{Attempts, QUICK_ATTEMPTS};
use super::guided::Guide;
use super::map::Goal;
use super::shrink::{Player, Verdict, shrink};
use super::survey::Survey;
use super::walk::End;
use super::{Cause, Doubt, Evidence, Fault};
use crate::game::{Input, State};
use crate::misuse::Fallible;

/// With fewer inputs than this, a failure to get home is only a doubt.
const LEAST_EFFORT: usize = 1_000;
/// The effort of checking a proof, which only a fingerprint that leaves something out can fail.
const PROOF_CHECK: usize = 5_000;

/// What is known of one top state.
#[derive(Clone, Default)]
pub(super) struct Suspicion {
    suspect: Option<Suspect>,
    is_reported: bool,
}

impl Suspicion {
    /// Whether a route of this length is worth a look.
    fn is_open(&self, length: usize) -> bool {
        let is_better = |suspect: &Suspect| !suspect.is_minimal && length < suspect.route.len() / 2;
        !self.is_reported && self.suspect.as_ref().is_none_or(is_better)
    }
}

#[derive(Clone)]
struct Suspect {
    route: Vec<Input>,
    is_minimal: bool,
}

impl Player for Guide<'_> {
    fn played(&self) -> usize {
        self.session.played
    }

    fn choices(&self) -> Input {
        self.session.rules.choices
    }
}

impl Guide<'_> {
    /// Goes home from the end of a walk, and looks closer if that fails.
    pub fn look_for_trap(&mut self, until: usize) -> Fallible {
        let before = self.session.played;
        let Some(top) = self.top_away_from_home() else { return Ok(()) };
        // Hard screens must not starve the rest of the search.
        if self.spent_on_traps > before / 4 {
            return Ok(());
        }
        let length = self.session.route.len();
        if self.suspicions[top].is_open(length) {
            let stop = until.min(self.session.after(self.escapes[top].patience() / 2));
            if self.walk(Goal::Home, stop).roam() == End::Tired {
                let route = self.session.route[..length].to_vec();
                self.examine(top, &route, until)?;
            }
        } else if self.rng.u8(..4) == 0 {
            let route = self.session.route.clone();
            if let Some((top, route)) = self.step_before(&route)? {
                self.examine(top, &route, until)?;
            }
        }
        self.spent_on_traps += self.session.played - before;
        Ok(())
    }

    fn examine(&mut self, top: State, route: &[Input], until: usize) -> Fallible {
        let until = until.min(self.session.after(LEAST_EFFORT.max(self.session.budget / 8)));
        let (mut pending, mut retries) = (vec![(top, route.to_vec())], 2);
        while let Some((top, route)) = pending.pop() {
            let is_affordable = self.session.played + 16 * route.len() < until;
            if !(is_affordable && self.suspicions[top].is_open(route.len()))
                || self.seems_trapped(QUICK_ATTEMPTS, top, &route, until)? == Verdict::Lost
            {
                continue;
            }
            let (top, route) = self.earliest_trap(top, &route, until)?;
            if self.is_cleared(top, route)? {
                continue;
            }
            let suspect = self.shorten(top, route, until)?;
            if suspect.route == route || !self.is_cleared(top, &suspect.route)? {
                pending.extend(self.step_before(&suspect.route)?);
                self.suspicions[top].suspect = Some(suspect);
            } else if retries > 0 {
                // Only the shortened route has been cleared.
                retries -= 1;
                pending.push((top, route.to_vec()));
            }
        }
        Ok(())
    }

    /// The hard test, with a small part of the budget.
    fn is_cleared(&mut self, top: State, route: &[Input]) -> Fallible<bool> {
        let effort = LEAST_EFFORT + 4 * self.escapes[top].patience() + 8 * route.len();
        let effort = effort.max(self.session.budget / 200).min(self.session.left() / 8);
        Ok(self.test_hard(top, route, effort)?.is_escape())
    }

    /// A long walk may have fallen into the trap near its start, or strayed too far to come back.
    fn earliest_trap<'r>(
        &mut self,
        top: State,
        route: &'r [Input],
        until: usize,
    ) -> Fallible<(State, &'r [Input])> {
        let mut length = 8;
        while length < route.len() && self.session.played + 8 * length < until {
            let prefix = &route[..length];
            self.session.replay(prefix)?;
            let top = self.top_away_from_home().filter(|top| self.suspicions[*top].is_open(length));
            if let Some(top) = top {
                if self.seems_trapped(QUICK_ATTEMPTS, top, prefix, until)? != Verdict::Lost {
                    return Ok((top, prefix));
                }
            }
            length *= 2;
        }
        Ok((top, route))
    }

    /// A glance is much cheaper than the quick test, but can stray to where there is a way out.
    fn shorten(&mut self, top: State, route: &[Input], until: usize) -> Fallible<Suspect> {
        let halfway = self.session.after(until.saturating_sub(self.session.played) / 2);
        let glanced = self.shorten_by(1, top, route, halfway)?;
        if self.session.played + route.len() >= until {
            return Ok(Suspect { route: route.to_vec(), is_minimal: false });
        }
        match self.seems_trapped(QUICK_ATTEMPTS, top, &glanced.route, until)? {
            Verdict::Lost => self.shorten_by(QUICK_ATTEMPTS, top, route, until),
            _ if glanced.is_minimal => Ok(glanced),
            _ => self.shorten_by(QUICK_ATTEMPTS, top, &glanced.route, until),
        }
    }

    fn shorten_by(
        &mut self,
        attempts: usize,
        top: State,
        route: &[Input],
        until: usize,
    ) -> Fallible<Suspect> {
        let mut is_cut_short = false;
        let (route, is_minimal) = shrink(self, route, until, |guide, route| {
            let verdict = guide.seems_trapped(attempts, top, route, until)?;
            is_cut_short |= guide.session.played + route.len() >= until;
            Ok(if is_cut_short { Verdict::Lost } else { verdict })
        })?;
        Ok(Suspect { route, is_minimal: is_minimal && !is_cut_short })
    }

    /// The last situation on `route` with another top state, which may be doomed already. Walks
    /// seldom end in a state that only leads on.
    fn step_before(&mut self, route: &[Input]) -> Fallible<Option<(State, Vec<Input>)>> {
        if route.len() > self.session.left() {
            return Ok(None);
        }
        self.session.restart()?;
        let mut before = None;
        for (length, input) in route.iter().enumerate() {
            let top = self.top_away_from_home();
            match self.session.play(*input) {
                Ok(_) if self.session.game.top() == top => {}
                Ok(_) => before = top.map(|top| (top, length)),
                Err(_) => return Ok(None),
            }
        }
        Ok(before.map(|(top, length)| (top, route[..length].to_vec())))
    }

    /// Shares what is left before `until` among the suspects.
    pub fn judge_suspects(&mut self, until: usize) -> Fallible {
        let tops = 0..self.suspicions.len();
        let tops: Vec<_> = tops.filter(|top| self.suspicions[*top].suspect.is_some()).collect();
        for (judged, top) in tops.iter().enumerate() {
            let Some(mut suspect) = self.suspicions[*top].suspect.take() else { continue };
            let effort = until.saturating_sub(self.session.played) / (tops.len() - judged);
            let until = self.session.after(effort);
            if !suspect.is_minimal {
                suspect = self.shorten(*top, &suspect.route, self.session.after(effort / 2))?;
            }
            self.judge(*top, suspect, until - self.session.played)?;
        }
        self.session.polish_faults()
    }

    /// Judges where the game is now, with all of the budget.
    pub fn judge_position(&mut self) -> Fallible {
        let Some(top) = self.top_away_from_home() else { return Ok(()) };
        let route = self.session.route.clone();
        let effort = self.session.left() - route.len();
        self.judge(top, Suspect { route, is_minimal: true }, effort)
    }

    fn judge(&mut self, top: State, suspect: Suspect, effort: usize) -> Fallible {
        let needs_proof = self.session.rules.has_fingerprint;
        let until = self.session.after(effort);
        let effort = if needs_proof { effort / 4 } else { effort };
        let Attempts::Failed { count, longest, inputs } =
            self.test_hard(top, &suspect.route, effort)?
        else {
            return Ok(());
        };
        let evidence = if needs_proof {
            let survey = Survey::run(&mut self.session, &suspect.route, until)?;
            if survey.finds_a_way_out() {
                return Ok(());
            }
            survey.is_complete().then_some(Evidence::Proof)
        } else {
            // A long route that could not be shortened may only have gone a long way from home.
            let way_back = if suspect.is_minimal { 0 } else { 8 * suspect.route.len() };
            let is_enough =
                inputs >= LEAST_EFFORT && longest >= way_back.max(self.escapes[top].patience());
            is_enough.then_some(Evidence::Attempts { count, longest })
        };
        match evidence {
            Some(evidence) => self.report(top, suspect, evidence),
            // A screen that has proved hard before is most likely just hard again.
            None if !self.escapes[top].is_empty() && !needs_proof => return Ok(()),
            None => self.session.doubts.push(Doubt::MaybeTrap { top, route: suspect.route }),
        }
        self.suspicions[top].is_reported = true;
        Ok(())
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

    fn top_away_from_home(&self) -> Option<State> {
        self.session.game.top().filter(|top| !self.session.rules.is_home[*top])
    }
}
