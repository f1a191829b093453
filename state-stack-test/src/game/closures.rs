//! The user's code. `S` is the stack, `T` what the checks get beside it, and `W` all that `start` makes.

use std::hash::Hash;
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::game::snapshots::Store;

type Read<'a, S, T, R> = Box<dyn FnMut(&S, &T) -> R + 'a>;
type View<'a, S, T, W> = Rc<dyn Fn(&W) -> (&S, &T) + 'a>;
/// It returns the stack, which saves a call on each input.
type Play<'a, S, I, W> = Box<dyn for<'w> FnMut(&'w mut W, &I) -> &'w S + 'a>;
type Weigh<'a, S, T, I> = Box<dyn FnMut(&S, &T, &I) -> u32 + 'a>;

pub(crate) struct Closures<'a, S, T, I, W> {
    pub start: Box<dyn Fn() -> W + 'a>,
    pub view: View<'a, S, T, W>,
    pub play: Play<'a, S, I, W>,
    pub invariants: Vec<Read<'a, S, T, bool>>,
    pub goals: Vec<Read<'a, S, T, bool>>,
    pub measures: Vec<Read<'a, S, T, u64>>,
    pub weight: Option<Weigh<'a, S, T, I>>,
    pub picture: Option<Read<'a, S, T, String>>,
    pub situations: Option<Box<dyn Situations<S, T> + 'a>>,
    pub store: Option<Box<dyn Store<W> + 'a>>,
}

impl<'a, S, T, I, W> Closures<'a, S, T, I, W> {
    pub fn new(
        start: Box<dyn Fn() -> W + 'a>,
        view: View<'a, S, T, W>,
        play: Play<'a, S, I, W>,
    ) -> Self {
        let (invariants, goals, measures, weight, picture, situations, store) = Default::default();
        Self { start, view, play, invariants, goals, measures, weight, picture, situations, store }
    }
}

/// The situations seen so far, without the type of the fingerprint.
pub(crate) trait Situations<S, T> {
    fn number(&mut self, states: usize, stack: &S, world: &T) -> usize;
    fn forget(&mut self);
}

/// Holds whole values, since a proof cannot rest on hashes that might collide.
pub(crate) struct Fingerprints<F, V> {
    pub take: F,
    pub seen: IndexSet<(usize, V), FixedState>,
}

impl<S, T, F: FnMut(&S, &T) -> V, V: Hash + Eq> Situations<S, T> for Fingerprints<F, V> {
    fn number(&mut self, states: usize, stack: &S, world: &T) -> usize {
        self.seen.insert_full((states, (self.take)(stack, world))).0
    }

    fn forget(&mut self) {
        self.seen = IndexSet::default();
    }
}
