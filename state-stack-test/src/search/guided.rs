//! The guided search: it returns to the places that it has tried least, and walks on from there.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fastrand::Rng;

use super::escape::Escapes;
use super::map::{Goal, Map, NOWHERE};
use super::session::Session;
use super::traps::Suspicion;
use super::walk::{End, Walk, below, scale};
use crate::game::{Snapshot, State};
use crate::misuse::Fallible;

const SHORTEST_WALK: usize = 8;
const SHORTEST_MASH: usize = 30;
const TOUR_PER_STATE: usize = 8;
/// The inputs that a state may spend on its new places before they have to wait.
const EAGER_PROBING: usize = 3_000;
/// After this many inputs a state's drills mostly repeat themselves, so they get a smaller share.
const FRESH_DRILLING: usize = 4_000;
/// How much more a state is tried while it has an untaken edge, or has never been left.
const FAVOUR: usize = 4;

/// Hands out the item on which least has been spent.
type Queue<T> = BinaryHeap<Reverse<(usize, T)>>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Drill,
    Mash,
    Roam,
    Tour,
}

/// Each kind of walk with its share of a state's inputs.
const SHARES: [(Kind, usize); 4] =
    [(Kind::Roam, 2), (Kind::Tour, 4), (Kind::Drill, 4), (Kind::Mash, 3)];

#[derive(Default, Clone)]
struct Tried {
    places: Queue<usize>,
    /// The places in which not every input has been tried, and the inputs spent on trying them.
    unprobed: VecDeque<usize>,
    probed: usize,
    /// For each kind of walk.
    walks: [usize; SHARES.len()],
    spent: [usize; SHARES.len()],
}

pub(super) struct Guide<'s> {
    pub session: Session<'s>,
    pub map: Map,
    pub rng: Rng,
    /// For each top state.
    pub suspicions: Vec<Suspicion>,
    pub escapes: Vec<Escapes>,
    /// The inputs spent on looking for ways home.
    pub spent_on_traps: usize,
    /// States come first and their places second, so that one with many shapes takes no more.
    states: Queue<State>,
    /// The states that have a place to probe.
    frontier: Queue<State>,
    spent_on_probes: usize,
    tried: Vec<Tried>,
    queued_places: usize,
}

impl<'s> Guide<'s> {
    pub fn new(mut session: Session<'s>) -> Self {
        let mut map = Map::default();
        map.locate(&mut session, NOWHERE);
        let states = session.rules.states.len();
        Self {
            rng: Rng::with_seed(session.rules.seed),
            session,
            map,
            suspicions: vec![Suspicion::default(); states],
            escapes: vec![Escapes::default(); states],
            spent_on_traps: 0,
            states: Queue::new(),
            frontier: Queue::new(),
            spent_on_probes: 0,
            tried: vec![Tried::default(); states],
            queued_places: 0,
        }
    }

    /// Spends what is left of the budget, but for a tenth that is kept for shortening routes.
    pub fn search(&mut self) -> Fallible {
        let end = self.session.budget - self.session.left() / 10;
        let percent_of_rest = |guide: &Self, percent: usize| {
            guide.session.after(guide.session.left_before(end) / 100 * percent)
        };
        // With a bare map every screen looks like a trap. So suspects are sought once it has grown,
        // and judged late. That is done twice, since one suspect may hide another.
        self.search_until(percent_of_rest(self, 5), false)?;
        for (seeking, judging) in [(40, 65), (60, 100)] {
            self.search_until(percent_of_rest(self, seeking), true)?;
            self.judge_suspects(percent_of_rest(self, judging))?;
        }
        self.search_until(end, false)
    }

    pub fn walk(&mut self, goal: Goal, until: usize) -> Walk<'_, 's> {
        Walk::new(&mut self.session, &mut self.map, &mut self.rng, goal, until)
    }

    fn search_until(&mut self, until: usize, seeks_traps: bool) -> Fallible {
        let seeks_traps = seeks_traps && self.session.rules.has_home();
        while self.session.played < until {
            self.queue_new_places();
            self.map.refresh_words(self.session.played);
            let end = match self.next_to_probe() {
                Some(state) => self.probe(state, until)?,
                None => self.revisit(until)?,
            };
            if seeks_traps && end == End::Tired {
                self.look_for_trap(self.session.after(self.session.left() / 3))?;
            }
            self.session.polish_faults()?;
        }
        Ok(())
    }

    fn queue_new_places(&mut self) {
        for (number, place) in self.map.places.iter().enumerate().skip(self.queued_places) {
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
        self.queued_places = self.map.places.len();
    }

    /// Recursion can make new places for ever, so they get only a part of the budget.
    fn next_to_probe(&mut self) -> Option<State> {
        let Reverse((probed, state)) = *self.frontier.peek()?;
        let share = self.session.played / if probed < EAGER_PROBING { 2 } else { 8 };
        (self.spent_on_probes <= EAGER_PROBING + share).then(|| {
            self.frontier.pop();
            state
        })
    }

    /// Tries every input once in a new place.
    fn probe(&mut self, state: State, until: usize) -> Fallible<End> {
        let place = self.tried[state].unprobed.pop_front().expect("the frontier has a place");
        let (before, mut end) = (self.session.played, End::Safe);
        let mut inputs = 0..self.session.rules.choices;
        while !inputs.is_empty() && self.fits(place, until) {
            self.return_to(place)?;
            end = self.walk(Goal::Place(place), until).probe(&mut inputs);
        }
        let (tried, cost) = (&mut self.tried[state], self.session.played - before);
        tried.probed += cost;
        self.spent_on_probes += cost;
        if !tried.unprobed.is_empty() {
            self.frontier.push(Reverse((tried.probed, state)));
        }
        Ok(end)
    }

    /// Walks from the least tried place of the least tried state.
    fn revisit(&mut self, until: usize) -> Fallible<End> {
        let Reverse((spent, state)) = self.states.pop().expect("the start is always queued");
        let tried = &mut self.tried[state];
        let Reverse((spent_here, place)) = tried.places.pop().expect("a queued state has a place");
        let turn = (0..SHARES.len()).min_by_key(|it| tried.spent[*it] / SHARES[*it].1).unwrap_or(0);
        tried.walks[turn] += 1;
        let (before, walks) = (self.session.played, tried.walks[turn]);
        // Near the end there may be too little left for the way there.
        let from = if self.fits(place, until) { place } else { 0 };
        let end = self.walk_from(from, SHARES[turn].0, scale(walks), until)?;

        let cost = (self.session.played - before).max(1);
        let is_favoured =
            self.map.places[place].hops.is_empty() || self.session.game.has_missed_edge(state);
        self.states.push(Reverse((spent + cost * if is_favoured { 1 } else { FAVOUR }, state)));
        self.tried[state].places.push(Reverse((spent_here + cost, place)));
        let tried = &mut self.tried[state];
        let is_stale = SHARES[turn].0 == Kind::Drill && tried.spent[turn] > FRESH_DRILLING;
        tried.spent[turn] += if is_stale { 3 * cost } else { cost };
        Ok(end)
    }

    fn walk_from(&mut self, place: usize, kind: Kind, scale: usize, until: usize) -> Fallible<End> {
        self.return_to(place)?;
        let goal = Goal::Place(place);
        let mut stop = |length: usize| {
            // A long way there is worth a longer stay.
            let length = length.max(self.session.route.len());
            until.min(self.session.after(length / 2 + below(&mut self.rng, length)))
        };
        Ok(match kind {
            Kind::Roam => {
                // These stay short, since many bugs are gone once a game has been played for long.
                let stop = stop(SHORTEST_WALK * scale.isqrt());
                self.walk(goal, stop).roam()
            }
            Kind::Mash => {
                let stop = stop(SHORTEST_MASH * scale);
                self.walk(goal, stop).mash()
            }
            Kind::Tour => {
                let stop = stop(TOUR_PER_STATE * self.map.by_state.len() * scale);
                self.walk(goal, stop).tour()
            }
            Kind::Drill => {
                let turn = self.map.places[place].drills;
                self.map.places[place].drills += 1;
                self.walk(goal, until).drill(turn)
            }
        })
    }

    fn fits(&self, place: usize, until: usize) -> bool {
        self.session.played + self.map.places[place].route.len() < until
    }

    fn return_to(&mut self, place: usize) -> Fallible {
        let known = &self.map.places[place];
        self.session.return_to(&known.route, Snapshot::Place(place))?;
        if self.session.game.shape() == known.shape {
            return Ok(());
        }
        let first = format!("they led to `{}`", known.breadcrumb);
        let then = format!("they led to `{}`", self.session.game.breadcrumb());
        Err(self.session.not_deterministic(&known.route, first, then))
    }
}
