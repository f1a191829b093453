//! The user's stack, context and closures, behind one trait so that the search is compiled once.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use state_stack::__listen::address_of;
use state_stack::{Edge, Machine};

use crate::edges::{Edges, Outline};
use crate::panics::catch;

/// A position in the user's list of inputs.
pub(crate) type Input = u32;
/// A position in the graph's list of states.
pub(crate) type State = usize;

pub(crate) const MAX_INPUTS: usize = 10_000;
/// Shapes and breadcrumbs hold this many states from the top, since a `heap` stack has no bound.
const TOP_STATES: usize = 16;

/// What a snapshot is of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Snapshot {
    Start,
    Place(usize),
    Situation(usize),
    Suspect,
}

/// Whatever calls the user's code may panic.
pub(crate) trait Game {
    fn start(&mut self);
    /// Returns whether the depth or the top state changed.
    fn play(&mut self, input: Input) -> bool;
    /// Counts each input in `begun` before it is played.
    fn play_all(&mut self, inputs: &[Input], begun: &mut usize);
    fn holds(&mut self, invariant: usize) -> bool;

    fn top(&self) -> Option<State>;
    fn depth(&self) -> usize;
    fn shape(&self) -> u64;
    fn breadcrumb(&self) -> String;
    fn describe(&self, input: Input) -> String;

    /// Numbers situations from zero, in the order in which they are first seen.
    fn situation(&mut self) -> usize;
    fn forget_situations(&mut self);

    /// Does nothing unless the user asked for snapshots.
    fn save(&mut self, snapshot: Snapshot);
    /// Returns whether there was such a snapshot.
    fn restore(&mut self, snapshot: Snapshot) -> bool;
    fn forget(&mut self, snapshot: Snapshot);

    fn missed_edges(&self) -> usize;
    fn has_missed_edge(&self, from: State) -> bool;
}

type Pair<M, T> = (<M as Machine>::Stack, T);
type Play<'a, S, T, I> = Box<dyn FnMut(&mut S, &mut T, &I) + 'a>;
type Check<'a, S, T> = Box<dyn FnMut(&S, &T) -> bool + 'a>;
type Copier<P> = fn(&P) -> P;

/// The user's code.
pub(crate) struct Closures<'a, M: Machine, T, I> {
    pub start: Box<dyn Fn() -> Pair<M, T> + 'a>,
    pub play: Play<'a, M::Stack, T, I>,
    pub invariants: Vec<Check<'a, M::Stack, T>>,
    pub situations: Option<Box<dyn Situations<M::Stack, T> + 'a>>,
    pub copy: Option<Copier<Pair<M, T>>>,
}

/// The situations seen so far, without the type of the fingerprint.
pub(crate) trait Situations<S, T> {
    fn number(&mut self, ids: usize, stack: &S, context: &T) -> usize;
    fn forget(&mut self);
}

/// Holds whole values, since a proof cannot rest on hashes that might collide.
pub(crate) struct Fingerprints<F, V> {
    pub take: F,
    pub seen: IndexSet<(usize, V), FixedState>,
}

impl<S, T, F: FnMut(&S, &T) -> V, V: Hash + Eq> Situations<S, T> for Fingerprints<F, V> {
    fn number(&mut self, ids: usize, stack: &S, context: &T) -> usize {
        self.seen.insert_full((ids, (self.take)(stack, context))).0
    }

    fn forget(&mut self) {
        self.seen = IndexSet::default();
    }
}

pub(crate) struct Running<'r, 'a, M: Machine, T, I> {
    closures: &'r mut Closures<'a, M, T, I>,
    inputs: &'r [I],
    states: HashMap<M::Id, State, FixedState>,
    /// Boxed, so that the stack keeps its address.
    now: Box<Option<Pair<M, T>>>,
    outline: Outline<M::Id>,
    snapshots: HashMap<Snapshot, Pair<M, T>, FixedState>,
    /// Each list of ids, as the number of the list without its top, and that top. Zero is empty.
    id_lists: IndexSet<(usize, M::Id), FixedState>,
    edges: Edges<M::Id>,
    has_started: bool,
}

impl<'r, 'a, M: Machine, T, I> Running<'r, 'a, M, T, I> {
    pub fn new(closures: &'r mut Closures<'a, M, T, I>, inputs: &'r [I]) -> Self {
        Self {
            closures,
            inputs,
            states: M::GRAPH.states().map(|state| state.id()).zip(0..).collect(),
            now: Box::new(None),
            outline: (0, None),
            snapshots: HashMap::default(),
            id_lists: IndexSet::default(),
            edges: Edges::new(M::GRAPH),
            has_started: false,
        }
    }

    pub fn missed(&self) -> Vec<Edge<M::Id>> {
        self.edges.missed()
    }

    fn stack(&self) -> &M::Stack {
        &(*self.now).as_ref().expect(STARTED).0
    }

    fn set(&mut self, pair: Pair<M, T>) {
        let (stack, _) = self.now.insert(pair);
        self.edges.follow(address_of(&***stack));
        self.outline = outline::<M>(stack);
    }
}

const STARTED: &str = "a search starts the game before anything else";

#[inline]
fn outline<M: Machine>(stack: &M::Stack) -> Outline<M::Id> {
    (stack.depth(), stack.top().map(M::id_of))
}

/// The search abandons games at any point, even halfway through a panic, which is not their fault.
fn abandon<P>(pair: Option<P>) {
    _ = catch(|| drop(pair));
}

impl<M: Machine, T, I> Drop for Running<'_, '_, M, T, I> {
    fn drop(&mut self) {
        abandon(self.now.take());
        self.snapshots.drain().for_each(|(_, pair)| abandon(Some(pair)));
    }
}

impl<M: Machine, T, I: Debug> Game for Running<'_, '_, M, T, I> {
    fn start(&mut self) {
        // The old game goes first, since it may hold a lock or a file that the new one needs.
        abandon(self.now.take());
        let pair = (self.closures.start)();
        if !std::mem::replace(&mut self.has_started, true) {
            self.edges.after_first_start(outline::<M>(&pair.0));
        }
        self.set(pair);
    }

    fn play(&mut self, input: Input) -> bool {
        let (stack, context) = (*self.now).as_mut().expect(STARTED);
        (self.closures.play)(stack, context, &self.inputs[input as usize]);
        let after = outline::<M>(stack);
        let has_changed = std::mem::replace(&mut self.outline, after) != after;
        self.edges.after_input(after, has_changed);
        has_changed
    }

    fn play_all(&mut self, inputs: &[Input], begun: &mut usize) {
        let (stack, context) = (*self.now).as_mut().expect(STARTED);
        for input in inputs {
            if stack.is_finished() {
                break;
            }
            *begun += 1;
            (self.closures.play)(stack, context, &self.inputs[*input as usize]);
        }
        self.outline = outline::<M>(stack);
        self.edges.forget_others();
    }

    fn holds(&mut self, invariant: usize) -> bool {
        let (stack, context) = (*self.now).as_ref().expect(STARTED);
        (self.closures.invariants[invariant])(stack, context)
    }

    fn top(&self) -> Option<State> {
        self.outline.1.map(|id| self.states[&id])
    }

    fn depth(&self) -> usize {
        self.outline.0
    }

    fn shape(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        let depth = self.depth();
        hasher.write_usize(if depth <= 32 { depth } else { depth.next_power_of_two() });
        let states = self.stack().iter().rev().take(TOP_STATES);
        states.for_each(|state| M::id_of(state).hash(&mut hasher));
        hasher.finish()
    }

    fn breadcrumb(&self) -> String {
        match self.depth() {
            0 => "(finished)".to_owned(),
            1..=TOP_STATES => self.stack().to_string(),
            depth => {
                let top = self.stack().iter().rev().take(TOP_STATES / 2).rev();
                let below = format!("({} more)", depth - top.len());
                top.fold(below, |text, state| format!("{text} > {}", M::id_of(state)))
            }
        }
    }

    fn describe(&self, input: Input) -> String {
        format!("{:?}", self.inputs[input as usize])
    }

    fn situation(&mut self) -> usize {
        let (stack, context) = (*self.now).as_ref().expect(STARTED);
        let number = |below, state| self.id_lists.insert_full((below, M::id_of(state))).0 + 1;
        let ids = stack.iter().fold(0, number);
        let situations = self.closures.situations.as_mut();
        situations.expect("only a fingerprint leads here").number(ids, stack, context)
    }

    fn forget_situations(&mut self) {
        self.closures.situations.iter_mut().for_each(|situations| situations.forget());
        let situations = self.snapshots.keys().filter(|it| matches!(it, Snapshot::Situation(_)));
        for snapshot in situations.copied().collect::<Vec<_>>() {
            self.forget(snapshot);
        }
    }

    fn save(&mut self, snapshot: Snapshot) {
        if let (Some(copy), Some(now)) = (self.closures.copy, &*self.now) {
            abandon(self.snapshots.insert(snapshot, copy(now)));
        }
    }

    fn restore(&mut self, snapshot: Snapshot) -> bool {
        let Some((copy, saved)) = self.closures.copy.zip(self.snapshots.get(&snapshot)) else {
            return false;
        };
        abandon(self.now.take());
        self.set(copy(saved));
        true
    }

    fn forget(&mut self, snapshot: Snapshot) {
        if !self.snapshots.is_empty() {
            abandon(self.snapshots.remove(&snapshot));
        }
    }

    fn missed_edges(&self) -> usize {
        self.edges.missed().len()
    }

    fn has_missed_edge(&self, from: State) -> bool {
        let from = M::GRAPH.states().nth(from).map(|state| state.id());
        self.edges.any_missed(|edge| Some(edge.from()) == from)
    }
}
