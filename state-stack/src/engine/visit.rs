//! The engine's states, and those that each kind of method is called on.

use core::marker::PhantomData;

use crate::engine::slots::{Slots, Split};
use crate::layer::Layer;
use crate::machine::Machine;
use crate::private::variant::{Access, Variant};

/// The storage `L` is a parameter, since an associated type of `M` would make a stack invariant in
/// its lifetimes, and would keep some of its futures from being `Send`.
pub struct Engine<M, L> {
    pub(crate) slots: L,
    machine: PhantomData<M>,
}

const OCCUPIED: &str = "every slot below the depth holds a state";

impl<M: Machine, L: Slots<M>> Engine<M, L> {
    #[inline]
    pub(crate) fn empty() -> Self {
        Self { slots: L::empty(), machine: PhantomData }
    }

    #[inline]
    pub fn top(&self) -> Option<&M> {
        self.slots.live().last()?.as_ref()
    }

    #[inline(always)]
    pub fn top_mut(&mut self) -> Option<&mut M> {
        if self.slots.is_empty() { None } else { self.slots.top_slot().as_mut() }
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.slots.is_empty()
    }

    /// Of a stack that is not finished.
    #[inline(always)]
    pub fn top_slot(&mut self) -> &Option<M> {
        self.slots.top_slot()
    }

    #[inline]
    pub fn split_top(&mut self) -> Option<Split<'_, M, M>> {
        (!self.slots.is_empty()).then(|| self.slots.split_top())
    }

    #[inline]
    pub fn at(&self, index: usize) -> &M {
        self.slots.live()[index].as_ref().expect(OCCUPIED)
    }

    #[inline]
    pub fn split_at(&mut self, index: usize) -> Split<'_, M, M> {
        let (below, rest) = self.slots.live_mut().split_at_mut(index);
        (rest[0].as_mut().expect(OCCUPIED), below)
    }

    /// The top state, which a `match` has found to be of this variant.
    #[inline(always)]
    pub fn top_as<S: Variant<M>>(&mut self, _variant: fn(S) -> M) -> &mut S {
        let Some(top) = self.slots.top_slot() else { another_state() };
        let Access::Mut(state) = S::from_variant(Access::Mut(top)) else { another_state() };
        state
    }

    #[inline]
    pub fn split_top_as<S: Variant<M>>(&mut self, _: fn(S) -> M) -> Split<'_, S, M> {
        let (top, below) = self.slots.split_top();
        (downcast(top), below)
    }

    #[inline]
    pub fn split_at_as<S: Variant<M>>(&mut self, index: usize, _: fn(S) -> M) -> Split<'_, S, M> {
        let (state, below) = self.split_at(index);
        (downcast(state), below)
    }

    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Layer> + use<M, L> {
        layers(0, self.slots.depth())
    }

    #[inline]
    pub fn visible(&self) -> impl Iterator<Item = Layer> + use<M, L> {
        layers(self.first_visible(), self.slots.depth())
    }

    /// The states from `first` up, each lent for as long as the stack is.
    #[inline]
    pub fn layers_mut(&mut self, first: usize) -> LayersMut<'_, M> {
        LayersMut { index: first, slots: self.slots.live_mut()[first..].iter_mut() }
    }

    /// Where a bubbled call goes after `previous`, or first of all.
    #[inline]
    pub fn bubble(&self, previous: Option<usize>) -> Option<usize> {
        match previous {
            None => self.slots.depth().checked_sub(1),
            Some(index) if M::is_interrupt(self.at(index)) => None,
            Some(index) => index.checked_sub(1),
        }
    }

    #[inline]
    pub fn bubble_past_interrupts(&self, previous: Option<usize>) -> Option<usize> {
        previous.unwrap_or(self.slots.depth()).checked_sub(1)
    }

    pub(crate) fn id_at(&self, index: usize) -> Option<M::Id> {
        self.slots.live().get(index)?.as_ref().map(M::id_of)
    }

    /// The index of the highest state with this id among the first `depth`.
    #[inline]
    pub(crate) fn find(&self, id: M::Id, depth: usize) -> Option<usize> {
        self.slots.live()[..depth].iter().rposition(|slot| slot.as_ref().map(M::id_of) == Some(id))
    }

    pub fn first_visible(&self) -> usize {
        self.iter().rposition(|state| !M::is_overlay(state)).unwrap_or(0)
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.iter_from(0)
    }

    pub(crate) fn iter_from(
        &self,
        index: usize,
    ) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.slots.live()[index..].iter().map(|slot| slot.as_ref().expect(OCCUPIED))
    }
}

#[inline(always)]
fn downcast<S: Variant<M>, M: Machine>(any: &mut M) -> &mut S {
    match S::from_variant(Access::Mut(any)) {
        Access::Mut(state) => state,
        _ => another_state(),
    }
}

#[cold]
fn another_state() -> ! {
    unreachable!("the slot holds the state that was just found there")
}

#[inline]
fn layers(first: usize, depth: usize) -> impl Iterator<Item = Layer> {
    (first..depth).map(move |index| Layer::new(index, index + 1 == depth))
}

pub struct LayersMut<'a, M> {
    index: usize,
    slots: core::slice::IterMut<'a, Option<M>>,
}

impl<'a, M> Iterator for LayersMut<'a, M> {
    type Item = (Layer, &'a mut M);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let state = self.slots.next()?.as_mut()?;
        self.index += 1;
        Some((Layer::new(self.index - 1, self.slots.len() == 0), state))
    }
}
