//! Turns the panics that play provokes into one fault for each bug.

use crate::game::snapshots::Snapshot;
use crate::game::subject::Attention;
use crate::numbers::{InputNo, StateNo};
use crate::route_tree::ROOT;
use crate::search::outcome::{Check, Concern, Failure, Fault};
use crate::search::session::{Replay, Session};
use crate::tuning::MAX_MESSAGES;
use crate::watch::hook::{self, Caught, WantingCallers};
use crate::watch::panic::{Crash, Panic};

impl Session<'_> {
    /// Goes back to the end of a route that has been played before. If it does not get there, the
    /// game is at its start.
    pub fn return_to(&mut self, route: &[InputNo], snapshot: Snapshot) -> bool {
        if self.restore(snapshot, (ROOT, 0), route) {
            return true;
        }
        let replay = self.replay(route);
        if matches!(replay, Replay::Whole) && self.top().is_some() {
            self.save(snapshot);
            return true;
        }
        let then = self.tell(&replay);
        self.went_elsewhere(route, "they were all played, and the game went on".to_owned(), then);
        if let Replay::Panicked(caught) = replay {
            self.note_panic(*caught);
        }
        self.restart();
        false
    }

    /// What the replay that has just ended did.
    pub fn tell(&self, replay: &Replay) -> String {
        match replay {
            Replay::Panicked(caught) => {
                format!("input {} panicked{}", self.route.len(), caught.panic)
            }
            _ if self.top().is_none() => format!("input {} finished the stack", self.route.len()),
            _ => format!("they led to `{}`", self.game.breadcrumb()),
        }
    }

    /// The last input has panicked. The game is of no more use afterwards, and the route is kept.
    #[cold]
    pub fn note_panic(&mut self, caught: Caught) {
        let (route, top) = (self.whole_route(), self.top());
        if !self.sightings.is_worth_a_replay(&caught, top, &route) {
            return;
        }
        let replays = 1 + usize::from(caught.panic.may_be_passed_on());
        let is_affordable = replays * route.len() <= self.budget.left();
        if !(is_affordable && self.identify(&route, &caught.panic)) {
            // With no word of the state or the caller, this may well be a known fault.
            let is_it = |fault: &Fault| matches!(&fault.failure, Failure::Crash(it) if it.panic.is_same(&caught.panic));
            if !self.outcome.faults.iter().any(is_it) {
                let crash = Crash { panic: caught.panic, worker: None, state: top };
                let fault = Fault::new(Failure::Crash(crash), route.clone(), top);
                self.record(Fault { is_flaky: is_affordable, ..fault });
            }
        }
        self.set_route((ROOT, 0), &route);
    }

    /// Plays a panic again, to learn all about it. Returns whether it came again.
    fn identify(&mut self, route: &[InputNo], seen: &Panic) -> bool {
        let (replay, state) = self.replay_closely(route, |_, _| true);
        let is_repeated = self.route.len() == route.len()
            && matches!(&replay, Replay::Panicked(it) if seen.place.is_none() || it.panic.is_same(seen));
        if !is_repeated {
            let (first, then) =
                (format!("input {} panicked{seen}", route.len()), self.tell(&replay));
            self.went_elsewhere(route, first, then);
        }
        if let Replay::Panicked(caught) = replay {
            let (route, blamed) = (self.route.clone(), state.or(self.top()));
            let worker = self.guilty_worker(&route, caught.elsewhere);
            let crash = Crash { panic: caught.panic, worker, state };
            self.record(Fault::new(Failure::Crash(crash), route, blamed));
        }
        is_repeated
    }

    /// Another test's thread may panic at the same moment, but hardly twice.
    fn guilty_worker(&mut self, route: &[InputNo], suspects: Vec<Panic>) -> Option<Panic> {
        if suspects.is_empty() || route.len() > self.budget.left() {
            return None;
        }
        let (Replay::Panicked(again), _) = self.replay_closely(route, |_, _| true) else {
            return None;
        };
        let worker =
            suspects.into_iter().find(|it| again.elsewhere.iter().any(|again| again.is_same(it)));
        worker.inspect(hook::silence)
    }

    /// A slow replay. After a panic it knows the caller, and returns the state whose code ran last.
    pub fn replay_closely(
        &mut self,
        route: &[InputNo],
        mut goes_on: impl FnMut(&mut Self, InputNo) -> bool,
    ) -> (Replay, Option<StateNo>) {
        self.restart();
        self.game.attend(Attention::RunningStates);
        let wanting = WantingCallers::begin();
        let replay = self.play_while(route, |session, input| {
            if session.route.len() + 1 == route.len() {
                // An earlier input may have set a hook of the game's own.
                session.hook.reclaim();
            }
            hook::forget_other_threads();
            goes_on(session, input)
        });
        let state = self.game.last_to_run();
        drop(wanting);
        self.game.attend(Attention::Coverage);
        (replay, state)
    }

    /// Keeps a fault, if it is new or shorter than the same one before.
    pub fn record(&mut self, fault: Fault) {
        let faults = &self.outcome.faults;
        let neighbours =
            || (0..faults.len()).filter(|known| share_a_place(&faults[*known], &fault));
        let known = faults.iter().position(|known| known.is_same(&fault));
        // A message may hold values that look like words, and then has no end of forms.
        let Some(known) = known.or_else(|| neighbours().nth(MAX_MESSAGES - 1)) else {
            if self.outcome.is_exhaustive
                && !matches!(fault.failure, Failure::Check(Check::Picture, _))
            {
                self.outcome.warn(Concern::NotExhaustive, &fault.route);
            }
            return self.outcome.faults.push(fault);
        };
        let known = &mut self.outcome.faults[known];
        let can_be_filmed = known.film.is_empty() || fault.route.len() <= self.budget.left();
        if can_be_filmed
            && (fault.is_flaky, fault.route.len()) < (known.is_flaky, known.route.len())
        {
            *known = fault;
        }
    }
}

fn share_a_place(one: &Fault, other: &Fault) -> bool {
    let (Failure::Crash(crash), Failure::Crash(others)) = (&one.failure, &other.failure) else {
        return false;
    };
    crash.state == others.state && crash.cause().is_at_the_place_of(others.cause())
}
