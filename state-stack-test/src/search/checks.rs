//! What is asked of the user's closures around an input: weights before it, and the rest after.

use std::hash::BuildHasher;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::fast::FixedState;

use crate::game::snapshots::Snapshot;
use crate::numbers::InputNo;
use crate::search::outcome::{Arrival, Check, Concern, Failure, Fault};
use crate::search::session::Session;
use crate::tuning::MAX_SUCCESSORS;
use crate::watch::hook::Caught;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Played {
    Stayed,
    Moved,
    Panicked,
}

impl Session<'_> {
    /// Plays one input, and notes whatever it brings.
    #[inline(always)]
    pub fn step(&mut self, input: InputNo) -> Played {
        let from = self.outcome.is_exhaustive.then(|| self.situation());
        let played = self.checked_step(input);
        if (self.rules.measures > 0 || from.is_some()) && played != Played::Panicked {
            self.note_novelty(from, input);
        }
        played
    }

    /// Plays one input, and notes any fault or goal.
    #[inline(always)]
    pub fn checked_step(&mut self, input: InputNo) -> Played {
        match self.play(input) {
            Ok(has_moved) => {
                if !self.unbroken.is_empty() || !self.unmet_goals.is_empty() {
                    self.run_checks();
                }
                if has_moved { Played::Moved } else { Played::Stayed }
            }
            Err(caught) => {
                self.note_panic(*caught);
                Played::Panicked
            }
        }
    }

    #[inline(never)]
    pub fn run_checks(&mut self) {
        for position in (0..self.unbroken.len()).rev() {
            if let Some(failure) = self.breach(self.unbroken[position]) {
                self.unbroken.remove(position);
                self.note(failure);
            }
        }
        for position in (0..self.unmet_goals.len()).rev() {
            let goal = self.unmet_goals[position];
            if self.meets(goal) {
                self.unmet_goals.remove(position);
                self.outcome.goals[goal] = Some(self.whole_route());
            }
        }
    }

    fn note(&mut self, failure: Failure) {
        self.record(Fault::new(failure, self.whole_route(), self.top()));
    }

    /// What is wrong with this check now, if anything.
    #[inline]
    pub fn breach(&mut self, check: Check) -> Option<Failure> {
        let holds = self.guarded(|game| match check {
            Check::Invariant(invariant) => game.holds(invariant),
            Check::Picture => game.position().top.is_none() || game.picture().is_some(),
        });
        match holds {
            Ok(true) => None,
            Ok(false) => Some(Failure::Check(check, None)),
            Err(caught) => Some(Failure::Check(check, Some(caught.panic))),
        }
    }

    pub fn meets(&mut self, goal: usize) -> bool {
        self.ask("reach", |game| game.meets(goal))
    }

    pub fn situation(&mut self) -> usize {
        self.ask("fingerprint", |game| game.situation())
    }

    #[inline(never)]
    fn note_novelty(&mut self, from: Option<usize>, input: InputNo) {
        if from.is_some_and(|from| self.belies_the_fingerprint(from, input)) {
            self.outcome.warn(Concern::NotExhaustive, &self.route);
        }
        if self.rules.measures > 0 && self.top().is_some() {
            self.pass_milestones();
        }
    }

    /// Whether the input has led to a new situation, or to another than it did before.
    fn belies_the_fingerprint(&mut self, from: usize, input: InputNo) -> bool {
        let to = self.situation();
        if self.successors.len() < MAX_SUCCESSORS {
            self.successors.entry((from, input)).or_insert(to);
        }
        Some(to) >= self.outcome.situations
            || self.successors.get(&(from, input)).is_some_and(|it| *it != to)
    }

    pub fn pass_milestones(&mut self) {
        let mut values = std::mem::take(&mut self.values);
        self.ask("progress", |game| game.measure_progress(&mut values));
        for (measure, value) in values.iter().enumerate() {
            if let Some(shortened) = self.milestones.pass(measure, *value, &self.route) {
                self.game.forget(Snapshot::Milestone(shortened));
            }
        }
        self.milestones
            .footprints
            .push(FixedState::default().hash_one((&values, self.game.shape())));
        self.values = values;
    }

    /// Keeps the route so far for each state on top to which it is the shortest.
    pub fn note_arrival(&mut self) {
        let length = self.whole_length();
        let is_best = |state: &usize| {
            self.outcome.arrivals[*state].as_ref().is_none_or(|it| length < it.route.len())
        };
        let states: Vec<_> = self.game.position().tops().filter(is_best).collect();
        if !states.is_empty() {
            let arrival = Arrival { route: self.whole_route(), picture: self.take_picture() };
            states
                .into_iter()
                .for_each(|state| self.outcome.arrivals[state] = Some(arrival.clone()));
        }
    }

    /// Drawing is the game's code too, so its panic is a fault.
    pub fn take_picture(&mut self) -> Option<Arc<str>> {
        self.top().filter(|_| self.rules.has_picture)?;
        let drawn = self.guarded(|game| game.picture());
        let failed =
            |caught: Box<Caught>| self.note(Failure::Check(Check::Picture, Some(caught.panic)));
        drawn.map_err(failed).ok()?.map(Arc::from)
    }

    /// Whether the input may be played now.
    pub fn allows(&mut self, input: InputNo) -> bool {
        !self.rules.has_weights || self.weigh(&[input])[0] > 0
    }

    /// One of `among`, by their weights. `None` if all of those are zero.
    pub fn draw(&mut self, rng: &mut Rng, among: &[InputNo]) -> Option<InputNo> {
        let weights = self.weigh(among).iter().copied().map(u64::from);
        let total = Some(weights.clone().sum::<u64>()).filter(|total| *total > 0)?;
        let (lot, mut sum) = (rng.u64(..total), 0);
        let is_drawn = |(_, weight): &(_, u64)| {
            sum += weight;
            lot < sum
        };
        among.iter().zip(weights).find(is_drawn).map(|(input, _)| *input)
    }

    pub fn weigh(&mut self, inputs: &[InputNo]) -> &[u32] {
        let mut weights = std::mem::take(&mut self.weights);
        self.ask("weight", |game| game.weigh(inputs, &mut weights));
        self.weights = weights;
        &self.weights[..inputs.len()]
    }
}
