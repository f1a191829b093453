//! Chooses inputs. A walk plays them from wherever the game is, and teaches the map as it goes.

mod styles;
mod travel;
mod waiting;

use fastrand::Rng;

use super::map::{Goal, Map, NOWHERE, Visit};
use super::session::{Session, Step};
use crate::game::{Input, State};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Tired,
    /// Home, if that was the goal, or finished.
    Safe,
    Panicked,
}

pub(super) struct Walk<'w, 's> {
    session: &'w mut Session<'s>,
    map: &'w mut Map,
    rng: &'w mut Rng,
    /// Where to spend the time. A walk ends when it reaches `Home`.
    goal: Goal,
    here: Visit,
    /// The count of played inputs at which it ends.
    until: usize,
    end: End,
    /// A state not to open.
    shunned: Option<State>,
    script: Vec<Input>,
}

/// The `n`th of 1, 1, 1, 4, 1, 1, 1, 4, .. 16, .. Nobody knows how long a walk should be, and this
/// gives every scale about the same number of inputs.
pub(super) fn scale(n: usize) -> usize {
    1 << (n.trailing_zeros() & !1)
}

/// The same on every platform, which `Rng::usize` is not.
#[inline]
pub(super) fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u64(..bound as u64) as usize
}

impl<'w, 's> Walk<'w, 's> {
    /// If the goal is a place, the game must have just come there by its route.
    pub fn new(
        session: &'w mut Session<'s>,
        map: &'w mut Map,
        rng: &'w mut Rng,
        goal: Goal,
        until: usize,
    ) -> Self {
        let (place, after) = match goal {
            Goal::Place(place) => (place, map.places[place].entrance),
            Goal::Home => (map.locate(session, NOWHERE), NOWHERE),
        };
        let here = Visit { place, after, since: session.route.len() };
        Self {
            session,
            map,
            rng,
            goal,
            here,
            until,
            end: End::Tired,
            shunned: None,
            script: Vec::new(),
        }
    }

    #[inline]
    fn play(&mut self, length: usize, mut choose: impl FnMut(&mut Self) -> Input) {
        for _ in 0..length {
            if !self.is_going() {
                break;
            }
            let input = choose(self);
            self.press(input);
        }
    }

    /// As `play`, but only while the game stays in this place.
    #[inline]
    fn linger(&mut self, length: usize, mut choose: impl FnMut(&mut Self) -> Input) {
        let place = self.here.place;
        for _ in 0..length {
            if !self.is_going() || self.here.place != place {
                break;
            }
            let input = choose(self);
            self.press(input);
        }
    }

    /// Plays the script, while the game stays in this place.
    fn follow_script(&mut self) {
        let mut next = 0;
        self.linger(self.script.len(), |walk| {
            next += 1;
            walk.script[next - 1]
        });
    }

    #[inline(always)]
    fn press(&mut self, mut input: Input) {
        if self.shunned.is_some() {
            input = self.unless_shunned(input);
        }
        match self.session.step(input) {
            Step::Stayed => {}
            Step::Moved => self.arrive(),
            Step::Panicked => {
                self.map.unsettle(self.here, &self.session.route);
                self.stop(End::Panicked);
            }
        }
    }

    #[inline(never)]
    fn unless_shunned(&mut self, input: Input) -> Input {
        let is_shunned = self.map.opens(self.here.place, input) == self.shunned;
        if is_shunned { self.any_input() } else { input }
    }

    #[inline(never)]
    fn arrive(&mut self) {
        self.here = self.map.follow(self.session, self.here);
        let place = &self.map.places[self.here.place];
        if place.top.is_none() || (place.is_safe && self.goal == Goal::Home) {
            self.stop(End::Safe);
        }
    }

    fn stop(&mut self, end: End) {
        (self.end, self.until) = (end, 0);
    }

    #[inline]
    fn is_going(&self) -> bool {
        self.session.played < self.until
    }

    #[inline]
    fn any_input(&mut self) -> Input {
        self.rng.u32(..self.session.rules.choices)
    }

    #[inline]
    fn calm_input(&mut self) -> Input {
        match self.map.places[self.here.place].calm.as_slice() {
            [] => self.any_input(),
            calm => calm[below(self.rng, calm.len())],
        }
    }

    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        below(self.rng, bound)
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }
}
