//! Finds situations with no way home.
//!
//! Failing to find a way proves nothing, so a suspect meets ever harder tests.

use super::escape::QUICK_ATTEMPTS;
use super::guided::Guide;
use super::map::Goal;
use super::shrink::{Player, Verdict, shrink};
use super::walk::End;
use crate::game::{Input, State};
use crate::misuse::Fallible;

/// With fewer inputs than this, a failure to get home is only a doubt.
pub(super) const LEAST_EFFORT: usize = 1_000;
const RETESTS: usize = 4;

/// What is known of one top state.
#[derive(Clone, Default)]
pub(super) struct Suspicion {
    pub suspect: Option<Suspect>,
    /// The suspect's route before it was shortened.
    pub origin: Vec<Input>,
    retests: usize,
    pub is_reported: bool,
}

impl Suspicion {
    fn hold(&mut self, suspect: Suspect, origin: &[Input]) {
        (self.suspect, self.origin, self.retests) = (Some(suspect), origin.to_vec(), 0);
    }

    /// Whether a route of this length is worth a look.
    fn is_open(&self, length: usize) -> bool {
        let is_better = |suspect: &Suspect| !suspect.is_minimal && length < suspect.route.len() / 2;
        !self.is_reported && self.suspect.as_ref().is_none_or(is_better)
    }
}

#[derive(Clone)]
pub(super) struct Suspect {
    pub route: Vec<Input>,
    pub is_minimal: bool,
}

impl Suspect {
    pub fn unshortened(route: &[Input]) -> Self {
        Self { route: route.to_vec(), is_minimal: false }
    }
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
        } else if self.suspicions[top].retests < RETESTS {
            self.retest(top)?;
        } else if self.rng.u8(..4) == 0 {
            let route = self.session.route.clone();
            if let Some((top, route)) = self.step_before(&route)? {
                self.examine(top, &route, until)?;
            }
        }
        self.spent_on_traps += self.session.played - before;
        Ok(())
    }

    /// A suspect that is no trap would keep a true one with the same top state from being seen.
    fn retest(&mut self, top: State) -> Fallible {
        let suspicion = &mut self.suspicions[top];
        suspicion.retests += 1;
        let Some(Suspect { route, .. }) = suspicion.suspect.clone() else { return Ok(()) };
        if self.is_cleared(top, &route)? {
            let Suspicion { suspect, origin, .. } = &mut self.suspicions[top];
            *suspect = (route != *origin).then(|| Suspect::unshortened(origin));
        }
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
                self.suspicions[top].hold(suspect, route);
            } else if retries > 0 {
                // Only the shortened route has been cleared.
                retries -= 1;
                pending.push((top, route.to_vec()));
            } else {
                self.suspicions[top].hold(Suspect::unshortened(route), route);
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
    pub fn shorten(&mut self, top: State, route: &[Input], until: usize) -> Fallible<Suspect> {
        let halfway = self.session.after(self.session.left_before(until) / 2);
        let glanced = self.shorten_by(1, top, route, halfway)?;
        if self.session.played + route.len() >= until {
            return Ok(Suspect::unshortened(route));
        }
        match self.seems_trapped(QUICK_ATTEMPTS, top, &glanced.route, until)? {
            Verdict::Lost => self.shorten_by(QUICK_ATTEMPTS, top, route, until),
            _ if glanced.is_minimal => Ok(glanced),
            _ => self.shorten_by(QUICK_ATTEMPTS, top, &glanced.route, until),
        }
    }

    /// Each shorter route has to pass the hard test too.
    pub fn shorten_surely(
        &mut self,
        top: State,
        route: &[Input],
        until: usize,
    ) -> Fallible<Suspect> {
        self.shorten_while(route, until, |guide, route| {
            let effort = 4 * (LEAST_EFFORT + guide.escapes[top].patience() + route.len());
            let is_trapped = guide.seems_trapped(1, top, route, until)? != Verdict::Lost && {
                let effort = effort.min(guide.session.left_before(until));
                !guide.test_hard(top, route, effort)?.is_escape()
            };
            Ok(if is_trapped { Verdict::ShowsAfter(route.len()) } else { Verdict::Lost })
        })
    }

    fn shorten_by(
        &mut self,
        attempts: usize,
        top: State,
        route: &[Input],
        until: usize,
    ) -> Fallible<Suspect> {
        self.shorten_while(route, until, |guide, route| {
            guide.seems_trapped(attempts, top, route, until)
        })
    }

    fn shorten_while(
        &mut self,
        route: &[Input],
        until: usize,
        mut test: impl FnMut(&mut Self, &[Input]) -> Fallible<Verdict>,
    ) -> Fallible<Suspect> {
        let mut is_cut_short = false;
        let (route, is_minimal) = shrink(self, route, until, |guide, route| {
            let verdict = test(guide, route)?;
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

    pub fn top_away_from_home(&self) -> Option<State> {
        self.session.game.top().filter(|top| !self.session.rules.is_home[*top])
    }
}
