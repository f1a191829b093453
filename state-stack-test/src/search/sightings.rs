//! Counts panics by what can be seen of them at no cost, to choose the few that are worth a replay.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::numbers::{InputNo, StateNo};
use crate::tuning::MAX_SIGHTINGS;
use crate::watch::hook::Caught;

#[derive(PartialEq, Eq, Hash)]
struct Look {
    /// The place and the gist, of the panic and of any that it passed on.
    panics: Vec<(Option<String>, String)>,
    top: Option<StateNo>,
    input: Option<InputNo>,
}

/// For each look, how often it has been seen, and after how few inputs.
#[derive(Default)]
pub(crate) struct Sightings(HashMap<Look, (usize, usize), FixedState>);

impl Sightings {
    /// Two bugs can look the same, so a known look is examined again, ever more seldom.
    pub fn is_worth_a_replay(
        &mut self,
        caught: &Caught,
        top: Option<StateNo>,
        route: &[InputNo],
    ) -> bool {
        if self.0.len() == MAX_SIGHTINGS {
            self.0.clear();
        }
        let panics = [&caught.panic].into_iter().chain(caught.elsewhere.last());
        let panics = panics.map(|panic| (panic.place.clone(), panic.gist())).collect();
        let look = Look { panics, top, input: route.last().copied() };
        let (count, shortest) = self.0.entry(look).or_insert((0, usize::MAX));
        *count += 1;
        let is_shorter = route.len() < *shortest;
        *shortest = route.len().min(*shortest);
        is_shorter || count.is_power_of_two()
    }
}
