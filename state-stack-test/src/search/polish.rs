//! Makes faults and routes fit to report: as short as the budget allows, and with a film.

use crate::numbers::{InputNo, StateNo};
use crate::search::budget::percent;
use crate::search::outcome::{Check, Failure, Fault, Still};
use crate::search::session::{Replay, Session};
use crate::search::shrink::{Verdict, shrink};
use crate::tuning::{FOR_EARLY_SHRINKING, FREE_SHRINKING, MAX_PICTURES};
use crate::watch::panic::Crash;

/// What a route is to bring about.
#[derive(Clone, Copy)]
enum Target {
    State(StateNo),
    Goal(usize),
}

impl Session<'_> {
    /// Gives each new fault a little of the budget. Shortening one may come across another.
    pub fn polish_new_faults(&mut self) {
        while let Some(fault) = self.outcome.faults.iter().position(|fault| !fault.is_polished) {
            let before = self.budget.played;
            let allowance = FREE_SHRINKING + percent(FOR_EARLY_SHRINKING, before);
            self.polish(
                fault,
                allowance.saturating_sub(self.spent_on_shrinking).min(self.budget.left() / 3),
            );
            self.spent_on_shrinking += self.budget.played - before;
        }
    }

    pub fn has_long_faults(&self) -> bool {
        self.outcome.faults.iter().any(Fault::may_be_shortened)
    }

    /// Spends the rest of the budget, most of it on the faults.
    pub fn polish_all(&mut self) {
        self.polish_new_faults();
        let (faults, until) = (&self.outcome.faults, self.budget.after(self.budget.left() / 8 * 7));
        let mut long: Vec<_> =
            (0..faults.len()).filter(|it| faults[*it].may_be_shortened()).collect();
        long.sort_by_key(|fault| faults[*fault].route.len());
        for (done, fault) in long.iter().enumerate() {
            self.polish(*fault, self.budget.left_before(until) / (long.len() - done));
        }
        self.shorten_routes();
        self.polish_new_faults();
    }

    pub fn polish(&mut self, index: usize, effort: usize) {
        let mut fault = self.outcome.faults[index].clone();
        if fault.may_be_shortened() {
            let (route, until) =
                (fault.route.clone(), self.budget.after(effort.saturating_sub(fault.route.len())));
            let (shorter, is_minimal) =
                shrink(self, &route, until, |session, route| session.shows(&mut fault, route));
            if shorter.len() < route.len() {
                fault.film.clear();
            }
            (fault.route, fault.is_minimal) = (shorter, is_minimal);
        }
        if fault.film.is_empty() && fault.route.len() <= self.budget.left() {
            self.film(&mut fault);
        }
        // In the meantime a shorter way to the same fault may have come up.
        let known = &mut self.outcome.faults[index];
        if fault.route.len() <= known.route.len() {
            *known = Fault { is_polished: true, ..fault };
        }
    }

    /// Keeps the message of the route that shows the fault, since the values in it may differ.
    fn shows(&mut self, fault: &mut Fault, route: &[InputNo]) -> Verdict {
        let seen = match &fault.failure {
            Failure::Crash(crash) => self.crashes_alike(crash, route).map(Failure::Crash),
            &Failure::Check(check, _) => self.play_until(route, |session| session.breach(check)),
            Failure::Trap { .. } => None,
        };
        let Some(seen) = seen else { return Verdict::Lost };
        if matches!(&seen, Failure::Crash(crash) if crash.state.is_none()) {
            fault.state = self.top();
        }
        fault.failure = seen;
        Verdict::ShowsAfter(self.route.len())
    }

    fn crashes_alike(&mut self, crash: &Crash, route: &[InputNo]) -> Option<Crash> {
        let (Replay::Panicked(caught), state) = self.replay_closely(route, Self::may_try) else {
            return None;
        };
        let is_its = |it: &&_| crash.worker.as_ref().is_some_and(|worker| worker.is_same(it));
        let seen = Crash {
            panic: caught.panic.clone(),
            worker: caught.elsewhere.iter().find(is_its).cloned(),
            state,
        };
        if seen.is_same(crash) {
            return Some(seen);
        }
        self.note_panic(*caught);
        None
    }

    /// Leaving out inputs must not make another come where its weight is zero.
    fn may_try(&mut self, input: InputNo) -> bool {
        self.rules.is_recorded || self.allows(input)
    }

    /// Plays `route` from the start, until `seek` finds something before an input or after the last.
    pub fn play_until<R>(
        &mut self,
        route: &[InputNo],
        mut seek: impl FnMut(&mut Self) -> Option<R>,
    ) -> Option<R> {
        self.restart();
        let mut found = None;
        let replay = self.play_while(route, |session, input| {
            found = seek(session);
            found.is_none() && session.may_try(input)
        });
        match replay {
            Replay::Panicked(caught) => self.note_panic(*caught),
            _ if found.is_none() => found = seek(self),
            _ => {}
        }
        found
    }

    /// Plays a fault from a new game, never a snapshot, to see each step and that it happens again.
    pub fn film(&mut self, fault: &mut Fault) {
        self.start();
        let (first_picture, film) =
            (fault.route.len().saturating_sub(MAX_PICTURES), &mut fault.film);
        let mut shoot = |session: &mut Self| {
            let picture = (film.len() >= first_picture).then(|| session.take_picture()).flatten();
            let last = film.last().and_then(|still| still.picture.clone());
            let picture = if last == picture { last } else { picture };
            film.push(Still { stack: session.game.breadcrumb(), picture });
            true
        };
        let replay = self.play_while(&fault.route, |session, _| shoot(session));
        let is_whole = matches!(replay, Replay::Whole) && shoot(self);
        let (is_repeated, first) = match (&fault.failure, &replay) {
            (Failure::Crash(_), Replay::Panicked(_)) if self.route.len() == fault.route.len() => {
                return;
            }
            (Failure::Crash(crash), _) => {
                (false, format!("input {} panicked{crash}", fault.route.len()))
            }
            (&Failure::Check(check, _), _) => {
                (is_whole && self.breach(check).is_some(), self.tell_breach(check))
            }
            (Failure::Trap { .. }, _) => {
                (is_whole && self.top() == fault.state, "they led to a trap".to_owned())
            }
        };
        if !is_repeated {
            self.went_elsewhere(&fault.route, first, self.tell(&replay));
            fault.is_flaky = true;
            if let Replay::Panicked(caught) = replay {
                self.note_panic(*caught);
            }
        } else if matches!(fault.failure, Failure::Check(..)) {
            fault.state = self.top();
        }
    }

    fn tell_breach(&self, check: Check) -> String {
        match check {
            Check::Invariant(it) => {
                format!("they broke the invariant {:?}", self.rules.settings.invariants[it])
            }
            Check::Picture => "the picture panicked".to_owned(),
        }
    }

    /// Each route first gets an equal share, since the first few replays gain the most.
    fn shorten_routes(&mut self) {
        let goals = (0..self.outcome.goals.len()).map(Target::Goal);
        let states = self.outcome.arrivals.iter().map(|(state, _)| Target::State(state));
        let mut pending: Vec<_> = goals.chain(states).collect();
        for is_first_round in [true, false] {
            pending.sort_by_key(|target| self.route_to(*target).map(Vec::len));
            let share =
                self.budget.left() / if is_first_round { 2 * pending.len().max(1) } else { 1 };
            for target in std::mem::take(&mut pending) {
                let Some(route) = self.route_to(target).cloned() else { continue };
                let reaches =
                    |session: &mut Self, route: &[InputNo]| session.reaches(target, route);
                let (_, is_minimal) = shrink(self, &route, self.budget.after(share), reaches);
                pending.extend((!is_minimal).then_some(target));
            }
        }
    }

    fn route_to(&self, target: Target) -> Option<&Vec<InputNo>> {
        match target {
            Target::State(state) => self.outcome.arrivals[state].as_ref().map(|it| &it.route),
            Target::Goal(goal) => self.outcome.goals[goal].as_ref(),
        }
    }

    /// Keeps the route if it does.
    fn reaches(&mut self, target: Target, route: &[InputNo]) -> Verdict {
        let has_arrived = self.play_until(route, |session| match target {
            Target::State(state) => {
                session.game.position().tops().any(|top| top == state).then_some(())
            }
            Target::Goal(goal) => session.meets(goal).then_some(()),
        });
        match (has_arrived, target) {
            (None, _) => return Verdict::Lost,
            (Some(()), Target::State(_)) => self.note_arrival(),
            (Some(()), Target::Goal(goal)) => self.outcome.goals[goal] = Some(self.route.clone()),
        }
        Verdict::ShowsAfter(self.route.len())
    }
}
