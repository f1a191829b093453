//! What the guided search has learnt: each shape of stack, how to reach it, and where inputs lead.

use std::collections::{HashMap, VecDeque};

use foldhash::fast::FixedState;

use crate::game::snapshots::Snapshot;
use crate::game::subject::Turn;
use crate::numbers::{InputNo, StateNo};
use crate::search::session::Session;
use crate::tuning::{FREE_MEASURING, MAX_COPIES, MAX_PLACES, MAX_WAYS, MAX_WORD};

const UNREACHABLE: u16 = u16::MAX;
const NO_HOP: u32 = u32::MAX;
/// Stands for the place before the start, or before a walk.
pub(crate) const NOWHERE: usize = usize::MAX;

/// One shape of stack.
pub(crate) struct Place {
    pub top: Option<StateNo>,
    pub height: usize,
    pub is_home: bool,
    /// Whether it is home, or an input here has passed through a home.
    leads_home: bool,
    /// The shortest known, with the shape and the breadcrumb that it led to.
    pub route: Vec<InputNo>,
    pub shape: u64,
    pub breadcrumb: String,
    /// The place before this one on that route.
    pub entrance: usize,
    /// The inputs that are not known to leave at once, which includes those not tried.
    pub calm: Vec<InputNo>,
    /// For each input, whether it has ever left the stack as it was.
    pub has_stayed: Vec<bool>,
    pub hops: Vec<Hop>,
    pub has_dead_ends: bool,
    pub drills: usize,
    /// For each input, the hop that it took last time, which saves a look-up.
    last_hops: Vec<u32>,
    sources: Vec<usize>,
    way_here: Directions,
}

/// An input that has led from one place to another.
pub(crate) struct Hop {
    pub to: usize,
    pub input: InputNo,
    shape: u64,
    /// What it has been seen to do. That is not always listened for.
    gets_home: bool,
    pub is_dead_end: bool,
    pub ways: Vec<Way>,
}

/// The fewest inputs known to lead from an arrival to a hop, which the last of them makes.
pub(crate) struct Way {
    /// Where a menu's cursor stands depends on the screen that the player has come from.
    pub after: usize,
    pub inputs: Vec<InputNo>,
}

impl Hop {
    pub fn way_after(&self, place: usize) -> Option<&[InputNo]> {
        self.ways.iter().find(|way| way.after == place).map(|way| way.inputs.as_slice())
    }

    #[inline]
    fn learn(&mut self, after: usize, inputs: &[InputNo]) {
        match self.ways.iter().position(|way| way.after == after) {
            Some(way) if inputs.len() < self.ways[way].inputs.len() => {
                inputs.clone_into(&mut self.ways[way].inputs);
            }
            None if self.ways.len() < MAX_WAYS => {
                self.ways.push(Way { after, inputs: inputs.to_vec() });
            }
            _ => {}
        }
    }
}

/// Where a walk is, and how it came there.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub place: usize,
    pub after: usize,
    /// The length of the route on arriving.
    pub since: usize,
}

/// How many hops each place is from a goal.
#[derive(Default)]
struct Directions {
    distances: Vec<u16>,
    /// How many links the map had when they were measured.
    links: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Place(usize),
    Home,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Shape(u64),
    Overflow(Option<StateNo>),
}

#[derive(Default)]
pub(crate) struct Map {
    pub places: Vec<Place>,
    /// The places of each state that has been reached, the first found first.
    pub by_state: Vec<Vec<usize>>,
    /// Short ways, such as down, down, select. What works in one screen often works in another.
    pub words: Vec<Vec<InputNo>>,
    next_words: usize,
    /// The inputs that have ended a wait.
    pub ticks: Vec<InputNo>,
    pub has_dead_ends: bool,
    numbers: HashMap<Key, usize, FixedState>,
    /// How many pairs of places have a hop between them, and how often the way home has changed otherwise.
    links: usize,
    way_home: Directions,
    /// The steps spent on measuring distances, which must stay in proportion to the inputs played.
    measured: usize,
}

impl Map {
    /// The place where the game is now, which is added if it is new.
    pub fn locate(&mut self, session: &mut Session, entrance: usize) -> usize {
        let (shape, top) = (session.game.shape(), session.top());
        let is_full = self.places.len() >= MAX_PLACES;
        let has_own = !is_full || self.numbers.contains_key(&Key::Shape(shape));
        let key = if has_own { Key::Shape(shape) } else { Key::Overflow(top) };
        let place = *self.numbers.entry(key).or_insert(self.places.len());
        if place == self.places.len() {
            let (choices, position) = (session.rules.choices, session.game.position());
            self.places.push(Place {
                top,
                height: position.height,
                is_home: position.is_home,
                leads_home: position.is_home,
                route: session.route.clone(),
                shape,
                breadcrumb: session.game.breadcrumb(),
                entrance,
                calm: (0..choices).collect(),
                has_stayed: vec![false; choices as usize],
                hops: Vec::new(),
                has_dead_ends: false,
                drills: 0,
                last_hops: vec![NO_HOP; choices as usize],
                sources: Vec::new(),
                way_here: Directions::default(),
            });
            session.note_arrival();
            match self.by_state.iter_mut().find(|places| self.places[places[0]].top == top) {
                Some(places) => places.push(place),
                None => self.by_state.extend(top.map(|_| vec![place])),
            }
        }
        place
    }

    /// Learns from the move that has just ended `visit`, and returns the next.
    #[inline]
    pub fn follow(&mut self, session: &mut Session, visit: Visit, turn: Turn) -> Visit {
        let (shape, length) = (session.game.shape(), session.route.len());
        let input = session.route[length - 1];
        let place = &self.places[visit.place];
        let mut hop = place.last_hops[input as usize] as usize;
        if place.hops.get(hop).is_none_or(|hop| hop.shape != shape) {
            hop = self.find_hop(session, visit, input, shape);
        }
        let hop = &mut self.places[visit.place].hops[hop];
        hop.learn(visit.after, &session.route[visit.since..]);
        let to = hop.to;
        if turn == Turn::DeadEnd && !hop.is_dead_end {
            (hop.is_dead_end, self.has_dead_ends, self.links) = (true, true, self.links + 1);
            self.places[visit.place].has_dead_ends = true;
        } else if turn == Turn::Home && !hop.gets_home {
            hop.gets_home = true;
            self.note_way_home(visit.place);
        }
        if length < self.places[to].route.len() {
            self.shorten_route(session, to, visit.place);
        }
        Visit { place: to, after: visit.place, since: length }
    }

    pub fn note_way_home(&mut self, place: usize) {
        self.links += usize::from(!std::mem::replace(&mut self.places[place].leads_home, true));
    }

    /// Whether all that `input` has ever done here is to end a walk towards `goal`.
    pub fn only_ends(&self, place: usize, input: InputNo, goal: Goal) -> bool {
        let from = &self.places[place];
        let ends = |hop: &Hop| {
            hop.is_dead_end && (goal == Goal::Home || self.places[hop.to].top.is_none())
        };
        from.hops.get(from.last_hops[input as usize] as usize).is_some_and(ends)
            && !from.has_stayed[input as usize]
            && from.hops.iter().filter(|hop| hop.input == input).all(ends)
    }

    /// The state that `input` opened last time, if it went further from the start.
    pub fn opens(&self, place: usize, input: InputNo) -> Option<StateNo> {
        let from = &self.places[place];
        let to = &self.places[from.hops.get(from.last_hops[input as usize] as usize)?.to];
        to.top.filter(|_| to.entrance == place)
    }

    /// The last input has ended `visit`, so a walk that wants to stay should avoid it. But one that
    /// stayed at first, such as a step before a battle, is needed to get anywhere.
    pub fn unsettle(&mut self, visit: Visit, route: &[InputNo]) {
        if let [earlier @ .., last] = &route[visit.since..] {
            if !earlier.contains(last) {
                self.places[visit.place].calm.retain(|calm| calm != last);
            }
        }
    }

    #[cold]
    fn find_hop(
        &mut self,
        session: &mut Session,
        visit: Visit,
        input: InputNo,
        shape: u64,
    ) -> usize {
        let from = visit.place;
        let hops = &self.places[from].hops;
        let known = hops.iter().position(|hop| hop.shape == shape && hop.input == input);
        let to = known.map(|hop| hops[hop].to).unwrap_or_else(|| self.locate(session, from));
        let hops = &self.places[from].hops;
        let known =
            known.or_else(|| hops.iter().position(|hop| hop.to == to && hop.input == input));
        let hop = known.unwrap_or(hops.len());
        if known.is_none() {
            self.places[from].hops.push(Hop {
                to,
                input,
                shape,
                gets_home: false,
                is_dead_end: false,
                ways: Vec::new(),
            });
            self.unsettle(visit, &session.route);
            if !self.places[to].sources.contains(&from) {
                self.places[to].sources.push(from);
                self.links += 1;
            }
        }
        self.places[from].last_hops[input as usize] = hop as u32;
        hop
    }

    #[cold]
    fn shorten_route(&mut self, session: &mut Session, number: usize, entrance: usize) {
        let place = &mut self.places[number];
        place.entrance = entrance;
        place.route.clone_from(&session.route);
        (place.shape, place.breadcrumb) = (session.game.shape(), session.game.breadcrumb());
        session.game.forget(Snapshot::Place(number));
        session.note_arrival();
    }

    /// Gathers the words anew, ever more seldom.
    pub fn refresh_words(&mut self, played: usize) {
        if played < self.next_words {
            return;
        }
        self.next_words = played + played / 16;
        let places = self.by_state.iter().map(|places| &self.places[places[0]]);
        let ways =
            places.flat_map(|it| it.hops.iter().filter_map(|hop| hop.way_after(it.entrance)));
        let mut words: Vec<_> = ways.filter(|way| way.len() <= MAX_WORD).collect();
        words.sort_unstable();
        let copies = words.chunk_by(PartialEq::eq).flat_map(|same| same.iter().take(MAX_COPIES));
        self.words = copies.map(|word| word.to_vec()).collect();
    }

    /// Brings the directions to `goal` up to date, unless that has been done too often.
    pub fn measure(&mut self, goal: Goal, played: usize) {
        let allowance = played.saturating_mul(2).saturating_add(FREE_MEASURING);
        if self.directions(goal).links == self.links || self.measured > allowance {
            return;
        }
        self.measured += self.places.len() + self.links;
        let mut distances = vec![UNREACHABLE; self.places.len()];
        let mut pending: VecDeque<_> =
            (0..self.places.len()).filter(|place| self.is_at(goal, *place)).collect();
        pending.iter().for_each(|place| distances[*place] = 0);
        while let Some(place) = pending.pop_front() {
            for source in &self.places[place].sources {
                let is_a_way = |hop: &Hop| hop.to == place && !hop.is_dead_end;
                if distances[*source] == UNREACHABLE
                    && (goal != Goal::Home || self.places[*source].hops.iter().any(is_a_way))
                {
                    distances[*source] = distances[place] + 1;
                    pending.push_back(*source);
                }
            }
        }
        let directions = Directions { distances, links: self.links };
        match goal {
            Goal::Place(place) => self.places[place].way_here = directions,
            Goal::Home => self.way_home = directions,
        }
    }

    /// Each state that has been reached and from which no way home is known, with a route to it.
    pub fn stranded(&mut self) -> Vec<(StateNo, Vec<InputNo>)> {
        self.measure(Goal::Home, usize::MAX);
        let has_way = |place: &usize| {
            self.places[*place].leads_home
                || self.way_home.distances.get(*place).is_some_and(|it| *it != UNREACHABLE)
        };
        let stranded: Vec<_> = self.by_state.iter().filter(|it| !it.iter().any(has_way)).collect();
        let places = stranded.into_iter().map(|places| &self.places[places[0]]);
        places.filter_map(|place| Some((place.top?, place.route.clone()))).collect()
    }

    fn is_at(&self, goal: Goal, place: usize) -> bool {
        match goal {
            Goal::Place(goal) => goal == place,
            Goal::Home => self.places[place].leads_home,
        }
    }

    /// The numbers of the hops out of `place` that lead nearer to `goal`.
    pub fn hops_towards(&self, goal: Goal, place: usize) -> impl Iterator<Item = usize> + Clone {
        let distances = &self.directions(goal).distances;
        let distance = |place: usize| distances.get(place).copied().unwrap_or(UNREACHABLE);
        let (here, hops) = (distance(place), &self.places[place].hops);
        let is_nearer = move |hop: &Hop| match goal {
            Goal::Place(_) => distance(hop.to) < here,
            Goal::Home => hop.gets_home || (distance(hop.to) < here && !hop.is_dead_end),
        };
        (0..hops.len()).filter(move |hop| is_nearer(&hops[*hop]))
    }

    fn directions(&self, goal: Goal) -> &Directions {
        match goal {
            Goal::Place(place) => &self.places[place].way_here,
            Goal::Home => &self.way_home,
        }
    }
}
