//! Long attempts to get home, which sit out screens that take many inputs to leave, such as a cutscene.

use crate::numbers::{InputNo, StateNo};
use crate::search::map::Hop;
use crate::search::rover::below;
use crate::search::walk::walker::{End, Walk};
use crate::tuning::{LONG_TURN, SHORTEST_WAIT, STEADY_PACE, STINT};

impl Walk<'_, '_> {
    /// Plays one input `times` times, or until it brings a home to the top. Returns whether it has
    /// ended a wait, which makes it a tick.
    pub fn hold(&mut self, input: InputNo, times: usize) -> bool {
        let (until, mut is_tick) = (self.played() + times, false);
        while self.is_going() && self.played() < until {
            let (place, since) = (self.here.place, self.played());
            self.linger(until - since, |_| input);
            let has_moved = self.here.place != place || self.end == End::Home;
            is_tick |= has_moved && self.played() - since >= SHORTEST_WAIT;
            if self.rover.map.places[self.here.place].is_home {
                break;
            }
        }
        if is_tick && !self.rover.map.ticks.contains(&input) {
            self.rover.map.ticks.push(input);
        }
        is_tick
    }

    /// Ends the walk after at most this many more inputs.
    pub fn within(&mut self, inputs: usize) -> &mut Self {
        self.until = self.until.min(self.played() + inputs);
        self
    }

    /// Waits and roams in turns.
    pub fn persist(&mut self) -> End {
        self.take_care();
        while self.is_going() {
            let top = self.rover.session.top();
            // An edge that nothing has taken may lie at the end of a long wait.
            let is_promising =
                top.is_some_and(|top| self.rover.session.game.chart().has_missed_edge(top));
            let until = self.played() + LONG_TURN * if is_promising { 4 } else { 1 };
            while self.is_going() && self.played() < until {
                self.wait();
            }
            let until = self.played() + LONG_TURN;
            while self.is_going() && self.played() < until {
                self.roam_once(STEADY_PACE);
            }
        }
        self.end
    }

    /// Roams with care, to see where play comes down.
    pub fn settle(&mut self) -> End {
        self.take_care();
        while self.is_going() {
            self.roam_once(SHORTEST_WAIT);
        }
        self.end
    }

    /// The state that a walk which did not get home could not leave, and the length of the route
    /// when that was first on top. It is the lowest of the walk's second half, or where it died.
    pub fn resting_state(&self) -> Option<(StateNo, usize)> {
        let (places, now) = (&self.rover.map.places, self.rover.session.route.len());
        let from = if self.end == End::Tired { self.stops[0].1.midpoint(now) } else { now };
        let late = &self.stops[self.stops.partition_point(|(_, since)| *since <= from) - 1..];
        let state =
            late.iter().map(|(place, _)| (places[*place].height, places[*place].top)).min()?.1?;
        self.stops
            .iter()
            .find(|(place, _)| places[*place].top == Some(state))
            .map(|(_, since)| (state, *since))
    }

    fn wait(&mut self) {
        let (place, ticks) = (self.here.place, self.rover.map.ticks.len());
        if ticks > 0 && self.rover.one_in(2) {
            let tick = self.rover.map.ticks[below(&mut self.rover.rng, ticks)];
            return self.linger(LONG_TURN, |_| tick);
        }
        let onward = self.onward_input().filter(|_| !self.rover.one_in(8));
        // A few other inputs first, or a dialog would get the same answer every time.
        let others = if onward.is_some() { self.rover.below(6) } else { STINT };
        self.linger(others, Self::calm_input);
        if let Some((input, times)) = onward.filter(|_| self.here.place == place) {
            self.linger(times, |_| input);
        }
    }

    /// An input that has led back from here, or that leads on but not at once, and how long to hold it.
    fn onward_input(&mut self) -> Option<(InputNo, usize)> {
        let place = &self.rover.map.places[self.here.place];
        let length = |hop: &Hop| hop.way_after(place.entrance).map_or(STINT, <[_]>::len);
        let hops = place.hops.iter().filter(|hop| !hop.is_dead_end);
        let mut onward = hops.filter(|hop| hop.to == place.entrance || length(hop) > 1);
        let choice = below(&mut self.rover.rng, onward.clone().count().max(1));
        onward.nth(choice).map(|hop| (hop.input, length(hop).min(STINT)))
    }
}
