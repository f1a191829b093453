//! The guided search: it returns to the places that it has tried least, and walks on from there.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::numbers::{PerState, StateNo};
use crate::search::advance::Advance;
use crate::search::budget::percent;
use crate::search::map::Goal;
use crate::search::rover::Rover;
use crate::search::traps::finder::TrapFinder;
use crate::search::walk::walker::{End, Walk, scale};
use crate::tuning::{
    BEFORE_SEEKING_TRAPS, DRILL_SHARE, EAGER_PROBING, FAVOUR, FOR_LONG_FINDINGS, FOR_MILESTONES,
    FOR_ROUTES, FRESH_DRILLING, MASH_SHARE, ROAM_SHARE, SHORTEST_MASH, SHORTEST_ROAM,
    SHORTEST_WEIGHTED, TOUR_PER_STATE, TOUR_SHARE, TRAP_ROUNDS, WEIGHTED_SHARE,
};

/// Hands out the item on which least has been spent.
type Queue<T> = BinaryHeap<Reverse<(usize, T)>>;

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Roam,
    Tour,
    Drill,
    Mash,
    Weighted,
}

/// Each kind of walk with its share of a state's inputs. The last needs weights.
const SHARES: [(Gait, usize); 5] = [
    (Gait::Roam, ROAM_SHARE),
    (Gait::Tour, TOUR_SHARE),
    (Gait::Drill, DRILL_SHARE),
    (Gait::Mash, MASH_SHARE),
    (Gait::Weighted, WEIGHTED_SHARE),
];

#[derive(Default)]
struct Tried {
    places: Queue<usize>,
    /// The places in which not every input has been tried, and the inputs spent on trying them.
    unprobed: VecDeque<usize>,
    probed: usize,
    /// For each kind of walk.
    walks: [usize; SHARES.len()],
    spent: [usize; SHARES.len()],
}

#[derive(Default)]
pub(crate) struct GuidedSearch {
    /// States come first and their places second, so that one with many shapes takes no more.
    states: Queue<StateNo>,
    /// The states that have a place to probe.
    frontier: Queue<StateNo>,
    spent_on_probes: usize,
    tried: PerState<Tried>,
    queued_places: usize,
    advance: Advance,
    /// What was played before this search began.
    began: usize,
}

impl GuidedSearch {
    /// Spends what is left of the budget, but for a part that is kept for shortening routes.
    pub fn run(&mut self, rover: &mut Rover, traps: &mut TrapFinder) {
        self.began = rover.session.budget.played;
        if rover.session.rules.has_home {
            self.search(rover, None, BEFORE_SEEKING_TRAPS);
            for (seeking, judging) in TRAP_ROUNDS {
                self.search(rover, Some(traps), seeking);
                traps.judge_suspects(
                    rover,
                    self.after_share(rover, rover.session.budget.played, judging),
                );
            }
        }
        self.search(rover, None, 100);
    }

    /// The moment at which `share` percent are spent of what was left at `since`. A time limit moves it.
    fn after_share(&self, rover: &Rover, since: usize, share: usize) -> usize {
        let (limit, is_long) = (rover.session.budget.limit(), rover.session.has_long_faults());
        let kept = percent(
            if is_long { FOR_LONG_FINDINGS } else { FOR_ROUTES },
            limit.saturating_sub(self.began),
        );
        since + percent(share, (limit - kept).saturating_sub(since))
    }

    fn search(&mut self, rover: &mut Rover, mut traps: Option<&mut TrapFinder>, share: usize) {
        let since = rover.session.budget.played;
        loop {
            let until = self.after_share(rover, since, share);
            if !rover.session.budget.is_before(until) {
                return;
            }
            let end = self.walk(rover, until);
            if let Some(traps) = traps.as_mut().filter(|_| end == End::Tired) {
                traps.look_from_here(
                    rover,
                    rover.session.budget.after(rover.session.budget.left() / 3),
                );
            }
            rover.session.polish_new_faults();
        }
    }

    fn walk(&mut self, rover: &mut Rover, until: usize) -> End {
        let played = rover.session.budget.played;
        self.queue_new_places(rover);
        rover.map.refresh_words(played);
        if let Some(state) = self.next_to_probe(played) {
            return self.probe(rover, state, until);
        }
        let is_due = rover.session.rules.measures > 0
            && self.advance.spent < percent(FOR_MILESTONES, played - self.began);
        is_due
            .then(|| self.advance.walk(rover, until))
            .flatten()
            .unwrap_or_else(|| self.revisit(rover, until))
    }

    fn queue_new_places(&mut self, rover: &Rover) {
        for (number, place) in rover.map.places.iter().enumerate().skip(self.queued_places) {
            let Some(top) = place.top else { continue };
            let tried = &mut self.tried[top];
            if tried.places.is_empty() {
                self.states.push(Reverse((0, top)));
            }
            if tried.unprobed.is_empty() {
                self.frontier.push(Reverse((tried.probed, top)));
            }
            tried.places.push(Reverse((0, number)));
            tried.unprobed.push_back(number);
        }
        self.queued_places = rover.map.places.len();
    }

    /// Recursion can make new places for ever, so they get only a part of the budget.
    fn next_to_probe(&mut self, played: usize) -> Option<StateNo> {
        let Reverse((probed, state)) = *self.frontier.peek()?;
        let share = played / if probed < EAGER_PROBING { 2 } else { 8 };
        (self.spent_on_probes <= EAGER_PROBING + share).then(|| {
            self.frontier.pop();
            state
        })
    }

    /// Tries every input once in a new place.
    fn probe(&mut self, rover: &mut Rover, state: StateNo, until: usize) -> End {
        let place = self.tried[state].unprobed.pop_front().expect("the frontier has a place");
        let (before, mut end) = (rover.session.budget.played, End::Dead);
        let mut inputs = 0..rover.session.rules.choices;
        while !inputs.is_empty() && fits(rover, place, until) {
            let here = rover.return_to(place);
            end = Walk::new(rover, Goal::Place(place), here, until).probe(&mut inputs);
        }
        let (tried, cost) = (&mut self.tried[state], rover.session.budget.played - before);
        tried.probed += cost;
        self.spent_on_probes += cost;
        if !tried.unprobed.is_empty() {
            self.frontier.push(Reverse((tried.probed, state)));
        }
        end
    }

    /// Walks from the least tried place of the least tried state.
    fn revisit(&mut self, rover: &mut Rover, until: usize) -> End {
        let Reverse((spent, state)) = self.states.pop().expect("the start is always queued");
        let tried = &mut self.tried[state];
        let Reverse((spent_here, place)) = tried.places.pop().expect("a queued state has a place");
        let gaits = 0..SHARES.len() - usize::from(!rover.session.rules.has_weights);
        let turn = gaits.min_by_key(|it| tried.spent[*it] / SHARES[*it].1).unwrap_or(0);
        tried.walks[turn] += 1;
        let (before, gait) = (rover.session.budget.played, SHARES[turn].0);
        // Near the end there may be too little left for the way there.
        let from = if fits(rover, place, until) { place } else { 0 };
        let end = walk_from(rover, from, gait, scale(tried.walks[turn]), until);

        let cost = (rover.session.budget.played - before).max(1);
        let is_favoured = rover.map.places[place].hops.is_empty()
            || rover.session.game.chart().has_missed_edge(state);
        self.states.push(Reverse((spent + cost * if is_favoured { 1 } else { FAVOUR }, state)));
        tried.places.push(Reverse((spent_here + cost, place)));
        let is_stale = gait == Gait::Drill && tried.spent[turn] > FRESH_DRILLING;
        tried.spent[turn] += if is_stale { 3 * cost } else { cost };
        end
    }
}

fn walk_from(rover: &mut Rover, place: usize, gait: Gait, scale: usize, until: usize) -> End {
    let (here, goal) = (rover.return_to(place), Goal::Place(place));
    let length = match gait {
        Gait::Drill => {
            let turn = rover.map.places[here.place].drills;
            rover.map.places[here.place].drills += 1;
            return Walk::new(rover, goal, here, until).drill(turn);
        }
        // These stay short, since many bugs are gone once a game has been played for long.
        Gait::Roam => SHORTEST_ROAM * scale.isqrt(),
        Gait::Mash => SHORTEST_MASH * scale,
        Gait::Tour => TOUR_PER_STATE * rover.map.by_state.len() * scale,
        Gait::Weighted => SHORTEST_WEIGHTED * scale,
    };
    // A long way there is worth a longer stay.
    let length = length.max(rover.session.route.len());
    let length = length / 2 + rover.below(length);
    let mut walk = Walk::new(rover, goal, here, until);
    match (gait, walk.within(length)) {
        (Gait::Mash, walk) => walk.mash(),
        (Gait::Tour, walk) => walk.tour(),
        (Gait::Weighted, walk) => walk.play_on(&[]),
        (_, walk) => walk.roam(),
    }
}

fn fits(rover: &Rover, place: usize, until: usize) -> bool {
    rover.session.budget.fits(rover.map.places[place].route.len(), until)
}
