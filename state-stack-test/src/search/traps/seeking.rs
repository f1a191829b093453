//! Gathers suspects as the search goes, at most one for each state.

use crate::game::snapshots::Snapshot;
use crate::numbers::{InputNo, StateNo};
use crate::search::budget::percent;
use crate::search::rover::Rover;
use crate::search::shrink::Verdict;
use crate::search::traps::escape::Attempts;
use crate::search::traps::finder::{Suspect, TrapFinder};
use crate::search::walk::walker::Walk;
use crate::tuning::{
    FOR_SUSPECTS, LEAST_EFFORT, MOST_FOR_EXAMINING, QUICK_ATTEMPTS, RETESTS, SETTLING,
    SHORTEST_WAIT, WALKS_PER_HOME_CHECK,
};

/// The top state, unless the game has ended.
pub(super) fn top_in_play(rover: &Rover) -> Option<StateNo> {
    rover.session.top().filter(|_| !rover.session.game.position().is_ending)
}

impl TrapFinder {
    /// Goes home from the end of a walk, and looks closer if that fails.
    pub fn look_from_here(&mut self, rover: &mut Rover, until: usize) {
        let (before, length) = (rover.session.budget.played, rover.session.route.len());
        let Some(top) = top_in_play(rover) else { return };
        // The menus of a known trap would take it all, so each state has a little of its own.
        let allowance = percent(FOR_SUSPECTS, before);
        if self.spent > allowance && self.cases[top].spent > allowance / rover.map.by_state.len() {
            return;
        }
        if rover.session.game.position().is_home && !rover.one_in(WALKS_PER_HOME_CHECK) {
            return;
        }
        if self.cases[top].is_open(length) {
            if !Walk::towards_home(rover, until)
                .within(self.cases[top].patience() / 2)
                .roam()
                .is_escape()
            {
                let route = rover.session.route[..length].to_vec();
                self.examine(rover, top, route, until);
            }
        } else if self.cases[top].retests < RETESTS {
            self.retest(rover, top);
        }
        let cost = rover.session.budget.played - before;
        self.spent += cost;
        self.cases[top].spent += cost;
    }

    /// Suspects each state from which the map knows no way home. Walks seldom end in one that only quits.
    pub(super) fn suspect_the_stranded(&mut self, rover: &mut Rover, until: usize) {
        for (top, route) in rover.map.stranded() {
            let is_new = |finder: &Self, top: StateNo| finder.cases[top].is_open(usize::MAX);
            let settled =
                is_new(self, top).then(|| self.settle(rover, top, &route, until)).flatten();
            if let Some((top, route)) = settled.filter(|(top, _)| is_new(self, *top)) {
                self.cases[top].hold(Suspect::unshortened(&route), &route);
            }
        }
    }

    /// A suspect that is no trap would keep a true one with the same top state from being seen.
    fn retest(&mut self, rover: &mut Rover, top: StateNo) {
        self.cases[top].retests += 1;
        let Some(Suspect { route, .. }) = self.cases[top].suspect.clone() else { return };
        if self.is_cleared(rover, top, &route) {
            let case = &mut self.cases[top];
            case.suspect = (route != case.origin).then(|| Suspect::unshortened(&case.origin));
        }
    }

    fn examine(&mut self, rover: &mut Rover, top: StateNo, route: Vec<InputNo>, until: usize) {
        let until =
            until.min(rover.session.budget.after(LEAST_EFFORT.max(most_for_one_suspect(rover))));
        let (mut pending, mut retries) = (Some((top, route)), 2);
        while let Some((top, route)) = pending.take() {
            let is_worth_it = rover.session.budget.fits(16 * route.len(), until)
                && self.cases[top].is_open(route.len());
            if !is_worth_it
                || self.seems_trapped(rover, QUICK_ATTEMPTS, top, &route, until) == Verdict::Lost
            {
                return;
            }
            let Some((top, settled)) = self.settle(rover, top, &route, until) else { return };
            if !self.cases[top].is_open(settled.len()) {
                return;
            }
            // Beside a trap, the end of a failed walk is more surely in it than its beginning.
            let has_stayed =
                rover.session.top() == Some(top) && rover.session.route.starts_with(&settled);
            let origin = if has_stayed { rover.session.route.clone() } else { settled.clone() };
            let route = self.earliest_trap(rover, top, &settled, until);
            if self.is_cleared(rover, top, route) {
                // That has taught the quick test, which may now find a later beginning.
                pending = (route != origin && retries > 0).then(|| (top, origin.clone()));
            } else {
                let suspect = self.shorten(rover, top, route, until);
                if suspect.route == route || !self.is_cleared(rover, top, &suspect.route) {
                    return self.cases[top].hold(suspect, &origin);
                } else if retries == 0 {
                    return self.cases[top].hold(Suspect::unshortened(route), &origin);
                }
                pending = Some((top, route.to_vec()));
            }
            retries -= usize::from(retries > 0);
        }
    }

    /// Plays on to the state that cannot be left, so that a trap with six menus is one suspect.
    /// `None` if that gets home.
    pub(super) fn settle(
        &mut self,
        rover: &mut Rover,
        top: StateNo,
        route: &[InputNo],
        until: usize,
    ) -> Option<(StateNo, Vec<InputNo>)> {
        let mut attempts = Attempts::default();
        rover.session.game.forget(Snapshot::Suspect);
        for _ in 0..QUICK_ATTEMPTS {
            if attempts.has_lasted() || !rover.session.budget.fits(route.len(), until) {
                break;
            }
            self.attempt(rover, top, route, &mut attempts, until, |walk| {
                (walk.within(SETTLING).settle(), true)
            })
            .ok()?;
        }
        Some(attempts.rest.unwrap_or_else(|| (top, route.to_vec())))
    }

    /// The hard test, with a small part of the budget.
    fn is_cleared(&mut self, rover: &mut Rover, top: StateNo, route: &[InputNo]) -> bool {
        let effort = LEAST_EFFORT + 4 * self.cases[top].patience() + 8 * route.len();
        let effort =
            effort.max(most_for_one_suspect(rover) / 25).min(rover.session.budget.left() / 8);
        self.test_hard(rover, top, route, effort).is_err()
    }

    /// A long walk may have fallen into the trap near its start, or strayed too far to come back.
    fn earliest_trap<'r>(
        &self,
        rover: &mut Rover,
        top: StateNo,
        route: &'r [InputNo],
        until: usize,
    ) -> &'r [InputNo] {
        let mut length = SHORTEST_WAIT;
        while length < route.len() && rover.session.budget.fits(8 * length, until) {
            if self.seems_trapped(rover, QUICK_ATTEMPTS, top, &route[..length], until)
                != Verdict::Lost
            {
                return &route[..length];
            }
            length *= 2;
        }
        route
    }
}

fn most_for_one_suspect(rover: &Rover) -> usize {
    let budget = &rover.session.budget;
    (budget.limit() / 8).min(MOST_FOR_EXAMINING + budget.played)
}
