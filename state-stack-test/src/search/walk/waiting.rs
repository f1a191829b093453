//! Sits out screens that take many inputs to leave, such as a cutscene.

use super::{End, Walk, below};
use crate::game::Input;
use crate::search::map::Hop;

/// The most inputs for which one guess is kept up.
const STINT: usize = 64;
/// Roaming changes its style this often, since any one style may never get out.
const STEADY_PACE: usize = 32;
const ROAMING: usize = 8 * STINT;

impl Walk<'_, '_> {
    /// One long attempt to get home, which waits and roams in turns.
    pub fn persist(&mut self) -> End {
        while self.is_going() {
            let top = self.session.game.top();
            // An edge that nothing has taken may lie at the end of a long wait.
            let is_promising = top.is_some_and(|top| self.session.game.has_missed_edge(top));
            let until = self.session.played + ROAMING * if is_promising { 4 } else { 1 };
            while self.is_going() && self.session.played < until {
                self.wait();
            }
            let until = self.session.played + ROAMING;
            while self.is_going() && self.session.played < until {
                self.roam_once(STEADY_PACE);
            }
        }
        self.end
    }

    fn wait(&mut self) {
        let place = self.here.place;
        let onward = self.onward_input().filter(|_| !self.one_in(8));
        // A few other inputs first, or a dialog would get the same answer every time.
        let others = if onward.is_some() { self.below(6) } else { STINT };
        self.linger(others, Self::calm_input);
        if let Some((input, times)) = onward.filter(|_| self.here.place == place) {
            self.linger(times, |_| input);
        }
    }

    /// An input that has led back from here, or that leads on but not at once, and how long to hold it.
    fn onward_input(&mut self) -> Option<(Input, usize)> {
        let place = &self.map.places[self.here.place];
        let length = |hop: &Hop| hop.way_after(place.entrance).map_or(STINT, <[_]>::len);
        let hops = place.hops.iter();
        let mut onward = hops.filter(|hop| hop.to == place.entrance || length(hop) > 1);
        let choice = below(self.rng, onward.clone().count().max(1));
        onward.nth(choice).map(|hop| (hop.input, length(hop).min(STINT)))
    }
}
