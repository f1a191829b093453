//! Where a guard's question is on the stack, and the stack without it.

use core::ops::Range;

use crate::machine::{Extras, Machine, Stack, Storage};

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Whether a guard's question is open, so that a transition waits for its answer.
    #[inline]
    #[must_use]
    pub fn is_asking(&self) -> bool {
        self.question().is_some()
    }

    #[inline(always)]
    pub(crate) fn question(&self) -> Option<usize> {
        Some(self.slots.extras().parked()?.asking?.1)
    }

    /// What the question at `index` pushed ends at the next interrupt that can do without it.
    pub(super) fn end_of_question(&self, index: usize) -> usize {
        let is_apart = |at: &usize| M::is_interrupt(self.at(*at)) && self.stands_alone(*at);
        (index + 1..self.depth()).find(is_apart).unwrap_or(self.depth())
    }

    /// The indices of the question and of what it pushed.
    pub(crate) fn question_range(&self) -> Range<usize> {
        self.question().map_or(0..0, |index| index..self.end_of_question(index))
    }

    /// The states between a guard and its question, for the state at `index` if it belongs to that.
    #[inline(always)]
    pub(super) fn passed_over(&self, index: usize) -> Range<u32> {
        match self.slots.extras().parked().and_then(|parked| parked.asking) {
            Some((guard, question)) if self.question_range().contains(&index) => {
                guard as u32 + 1..question as u32
            }
            _ => 0..0,
        }
    }
}
