//! Goes from one place to another by the map, without starting the game again.

use crate::search::map::Goal;
use crate::search::rover::below;
use crate::search::walk::walker::Walk;
use crate::tuning::MAX_SURPRISES;

impl Walk<'_, '_> {
    /// Follows the map to `goal`, for as long as it proves right.
    pub(super) fn travel(&mut self, goal: Goal) {
        self.rover.map.measure(goal, self.played());
        let mut surprises = 0;
        while surprises < MAX_SURPRISES && self.is_going() {
            let mut hops = self.rover.map.hops_towards(goal, self.here.place);
            let count = hops.clone().count();
            let choice = if count > 1 { below(&mut self.rover.rng, count) } else { 0 };
            let Some(hop) = hops.nth(choice) else { return };
            drop(hops);
            surprises += usize::from(!self.take_hop(hop));
        }
    }

    /// Returns whether it arrived.
    pub(super) fn take_hop(&mut self, number: usize) -> bool {
        let from = self.here;
        let hop = &self.rover.map.places[from.place].hops[number];
        let to = hop.to;
        let is_fresh = from.since == self.rover.session.route.len();
        let Some(way) = hop.way_after(from.after) else {
            self.guess_way(number);
            return self.here.place == to;
        };
        way.clone_into(&mut self.script);
        let is_trial = self.script.len() > 1 && self.rover.one_in(4);
        if is_trial {
            self.cut_script();
        }
        self.follow_script();
        let has_arrived = self.here.place == to;
        if !has_arrived && is_fresh && !is_trial && self.is_going() && self.rover.one_in(2) {
            self.rover.map.places[from.place].hops[number]
                .ways
                .retain(|way| way.after != from.after);
        }
        has_arrived
    }

    /// Ways are learnt from random play, so most hold inputs that they can do without.
    fn cut_script(&mut self) {
        let before_last = self.script.len() - 1;
        let start = if self.rover.one_in(2) { 0 } else { self.rover.below(before_last) };
        let length =
            if self.rover.one_in(2) { 1 } else { 1 + self.rover.below(before_last - start) };
        self.script.drain(start..start + length);
    }

    fn guess_way(&mut self, number: usize) {
        let from = self.here;
        let place = &self.rover.map.places[from.place];
        let hop = &place.hops[number];
        match hop.ways.as_slice() {
            [] => self.script = vec![hop.input],
            ways => self.script.clone_from(&ways[below(&mut self.rover.rng, ways.len())].inputs),
        }
        match below(&mut self.rover.rng, 4) {
            // Coming in again by the entrance puts the cursor where it is known to be.
            0 if from.after != place.entrance => {
                if let Some(back) = place.hops.iter().find(|hop| hop.to == place.entrance) {
                    self.script = vec![back.input];
                }
            }
            0 | 1 => {
                self.script = vec![hop.input];
                self.run(4);
            }
            _ => {}
        }
        if self.here.place == from.place {
            self.follow_script();
        }
    }
}
