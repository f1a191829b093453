//! The members that read a stack.

use core::marker::PhantomData;

use crate::machine::{Machine, Stack, State, Storage};
use crate::slots::{Beneath, Slots, Split};
use crate::variant::{peek, peek_mut};

const OCCUPIED: &str = "every slot below the depth holds a state";

/// An empty stack.
impl<M, L: Slots<M>> Default for Stack<M, L> {
    #[inline]
    fn default() -> Self {
        Self { slots: L::empty(), machine: PhantomData }
    }
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// How many states are on the stack.
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.slots.depth()
    }

    /// Whether the stack is empty. Only `reset` and `navigate` start it again.
    #[inline(always)]
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.slots.is_empty()
    }

    /// The state that runs.
    #[inline]
    #[must_use]
    pub fn top(&self) -> Option<&M> {
        self.slots.live().last()?.as_ref()
    }

    /// Every state, bottom first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.slots.live().iter().map(|slot| slot.as_ref().expect(OCCUPIED))
    }

    /// The highest state that is no overlay or script, then those above it. If all are overlays, all of them.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.slots.live()[self.first_visible()..].iter().map(|it| it.as_ref().expect(OCCUPIED))
    }

    /// The highest `T`.
    #[inline]
    #[must_use]
    pub fn get<T: State<M>>(&self) -> Option<&T> {
        self.iter().rev().find_map(peek)
    }

    /// The highest `T`, to change. Nothing hands out the enum itself mutably, since swapping a
    /// variant would bypass the graph.
    #[inline]
    #[must_use]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        self.slots.live_mut().iter_mut().flatten().rev().find_map(peek_mut)
    }

    pub(crate) fn first_visible(&self) -> usize {
        self.iter().rposition(|state| !M::is_overlay(state) && !M::is_script(state)).unwrap_or(0)
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> &M {
        self.slots.live()[index].as_ref().expect(OCCUPIED)
    }

    #[inline]
    pub(crate) fn split_slot(&mut self, index: usize) -> Split<'_, Option<M>, M> {
        about_to_run!(self.slots.live()[index].as_ref());
        let passed_over = self.passed_over(index);
        let (slots, rest) = self.slots.live_mut().split_at_mut(index);
        (&mut rest[0], Beneath { slots, passed_over })
    }

    #[inline]
    pub(crate) fn split_at(&mut self, index: usize) -> Split<'_, M, M> {
        let (slot, below) = self.split_slot(index);
        (slot.as_mut().expect(OCCUPIED), below)
    }

    /// Of a stack that is not finished.
    #[inline(always)]
    pub(crate) fn split_top(&mut self) -> Split<'_, Option<M>, M> {
        about_to_run!(self.top());
        let passed_over = if M::HAS_GUARDS { self.passed_over(self.depth() - 1) } else { 0..0 };
        let (top, slots) = self.slots.split_top();
        (top, Beneath { slots, passed_over })
    }

    #[inline]
    pub(crate) fn id_at(&self, index: usize) -> Option<M::Id> {
        self.slots.live().get(index)?.as_ref().map(M::id_of)
    }

    #[inline]
    pub(crate) fn top_id(&self) -> Option<M::Id> {
        self.top().map(M::id_of)
    }

    /// The index of the highest state with this id among the first `depth`.
    #[inline]
    pub(crate) fn find(&self, id: M::Id, depth: usize) -> Option<usize> {
        self.slots.live()[..depth].iter().rposition(|slot| slot.as_ref().map(M::id_of) == Some(id))
    }
}
