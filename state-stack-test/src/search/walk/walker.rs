//! One walk: how it presses an input, and when it ends.

use crate::game::subject::{Attention, Turn};
use crate::numbers::{InputNo, StateNo};
use crate::search::checks::Played;
use crate::search::map::{Goal, Visit};
use crate::search::rover::{Rover, below};
use crate::tuning::{RECKLESS_WALKS, REDRAWS};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Tired,
    Home,
    /// The stack finished or no input was allowed. On the way home, also a reset.
    Dead,
    Panicked,
}

impl End {
    /// A panic counts, since it is a finding of its own and may hide the way out.
    pub fn is_escape(self) -> bool {
        matches!(self, Self::Home | Self::Panicked)
    }
}

pub(crate) struct Walk<'w, 's> {
    pub(super) rover: &'w mut Rover<'s>,
    /// Where to spend the time. A walk ends when it gets `Home`.
    pub(super) goal: Goal,
    pub(super) here: Visit,
    pub(super) until: usize,
    pub(super) end: End,
    pub(super) script: Vec<InputNo>,
    /// A state not to open.
    shunned: Option<StateNo>,
    /// Whether to avoid the inputs that have only ever led to a dead end.
    is_careful: bool,
    /// Whether coming to a home is enough, without taking one of its edges.
    is_lenient: bool,
    /// Whether an input may be refused in any place.
    is_picky: bool,
    /// On the way home: each place that it has come to, and the length of the route then.
    pub(super) stops: Vec<(usize, usize)>,
}

/// The `n`th of 1, 1, 1, 4, 1, 1, 1, 4, .. 16, .. Nobody knows how long a walk should be, and this
/// gives every scale about the same number of inputs.
pub(crate) fn scale(n: usize) -> usize {
    1 << (n.trailing_zeros() & !1)
}

impl Drop for Walk<'_, '_> {
    fn drop(&mut self) {
        self.rover.session.game.attend(Attention::Coverage);
    }
}

impl<'w, 's> Walk<'w, 's> {
    pub fn new(rover: &'w mut Rover<'s>, goal: Goal, here: Visit, until: usize) -> Self {
        let (is_picky, (script, shunned, is_careful, stops)) =
            (rover.session.rules.has_weights, Default::default());
        Self {
            rover,
            goal,
            here,
            until,
            end: End::Tired,
            script,
            shunned,
            is_careful,
            is_picky,
            is_lenient: false,
            stops,
        }
    }

    /// From wherever the game is.
    pub fn home(rover: &'w mut Rover<'s>, until: usize) -> Self {
        rover.session.game.attend(Attention::Turns);
        let here = rover.look_around();
        let mut walk = Self::new(rover, Goal::Home, here, until);
        walk.stops.push((here.place, here.since));
        walk
    }

    /// For a quick look. A home that cannot be left is suspected when a walk ends there.
    pub fn towards_home(rover: &'w mut Rover<'s>, until: usize) -> Self {
        let is_lenient = !rover.session.game.position().is_home;
        let mut walk = Self::home(rover, until);
        walk.is_lenient = is_lenient;
        walk
    }

    /// With a quit key among a few others, no walk would get far. But one that has only ever
    /// quit may yet do something else.
    pub(super) fn take_care_mostly(&mut self) {
        if self.rover.map.has_dead_ends && !self.rover.one_in(RECKLESS_WALKS) {
            self.take_care();
        }
    }

    pub(super) fn take_care(&mut self) {
        self.is_careful = true;
    }

    pub(super) fn shun(&mut self, state: Option<StateNo>) {
        (self.shunned, self.is_picky) = (state, self.is_picky || state.is_some());
    }

    pub(super) fn shuns(&self, place: usize) -> bool {
        self.rover.map.places[place].top == self.shunned
    }

    #[inline]
    pub(super) fn play(&mut self, length: usize, mut choose: impl FnMut(&mut Self) -> InputNo) {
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
    pub(super) fn linger(&mut self, length: usize, mut choose: impl FnMut(&mut Self) -> InputNo) {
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
    pub(super) fn follow_script(&mut self) {
        let mut next = 0;
        self.linger(self.script.len(), |walk| {
            next += 1;
            walk.script[next - 1]
        });
    }

    #[inline(always)]
    fn press(&mut self, input: InputNo) {
        let is_picky = self.is_picky
            || (self.is_careful && self.rover.map.places[self.here.place].has_dead_ends);
        let Some(input) = (if is_picky { self.or_another(input) } else { Some(input) }) else {
            // This counts, or a search in which nothing can be played would never end.
            self.rover.session.count(1);
            return self.stop(End::Dead);
        };
        match self.rover.session.step(input) {
            Played::Stayed => {
                self.rover.map.places[self.here.place].has_stayed[input as usize] = true;
                if self.goal == Goal::Home && self.rover.session.game.turn() == Turn::Home {
                    self.rover.map.note_way_home(self.here.place);
                    self.stop(End::Home);
                }
            }
            Played::Moved => self.arrive(),
            Played::Panicked => {
                self.rover.map.unsettle(self.here, &self.rover.session.route);
                self.stop(End::Panicked);
            }
        }
    }

    /// The input, or another in its place. `None` if every weight is zero.
    #[inline(never)]
    fn or_another(&mut self, mut input: InputNo) -> Option<InputNo> {
        let place = self.here.place;
        if self.shunned.is_some() && self.rover.map.opens(place, input) == self.shunned {
            input = self.any_input();
        }
        for _ in 0..REDRAWS {
            if !self.is_careful || !self.rover.map.only_ends(place, input, self.goal) {
                break;
            }
            input = self.any_input();
        }
        let Rover { session, rng, inputs, .. } = self.rover;
        if session.allows(input) { Some(input) } else { session.draw(rng, inputs) }
    }

    #[inline(never)]
    fn arrive(&mut self) {
        let Rover { session, map, .. } = self.rover;
        let turn = session.game.turn();
        self.here = map.follow(session, self.here, turn);
        match (turn, self.goal) {
            (Turn::Home, Goal::Home) => self.stop(End::Home),
            (Turn::DeadEnd, Goal::Home) => self.stop(End::Dead),
            _ if self.is_lenient && map.places[self.here.place].is_home => self.stop(End::Home),
            (_, Goal::Home) => self.stops.push((self.here.place, self.here.since)),
            _ if map.places[self.here.place].top.is_none() => self.stop(End::Dead),
            _ => {}
        }
    }

    fn stop(&mut self, end: End) {
        (self.end, self.until) = (end, 0);
    }

    #[inline]
    pub(super) fn is_going(&self) -> bool {
        self.rover.session.budget.is_before(self.until)
    }

    #[inline]
    pub(super) fn played(&self) -> usize {
        self.rover.session.budget.played
    }

    pub(super) fn left(&self) -> usize {
        self.rover.session.budget.left_before(self.until)
    }

    #[inline]
    pub(super) fn any_input(&mut self) -> InputNo {
        let Rover { session, rng, inputs, .. } = self.rover;
        if session.rules.has_weights && self.end == End::Tired {
            return session.draw(rng, inputs).unwrap_or_default();
        }
        rng.u32(..session.rules.choices)
    }

    #[inline]
    pub(super) fn calm_input(&mut self) -> InputNo {
        let Rover { session, rng, map, .. } = self.rover;
        let drawn = match map.places[self.here.place].calm.as_slice() {
            [] => None,
            calm if session.rules.has_weights && self.end == End::Tired => session.draw(rng, calm),
            calm => Some(calm[below(rng, calm.len())]),
        };
        drawn.unwrap_or_else(|| self.any_input())
    }
}
