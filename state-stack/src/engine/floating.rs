//! Which interrupts stay while the states beneath them move.
//!
//! An interrupt and what it pushed, up to the next interrupt, stay or leave together. The question
//! of a guard starts such a run too, and never stays.

use core::iter;
use core::ops::Range;

use crate::machine::{Machine, Plan, Stack, Storage};
use crate::transition::TransitionKind;

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// The index of the interrupt that is at `index` or pushed that state, if it is at `lowest` or above.
    pub(super) fn interrupt_of(&self, index: usize, lowest: usize) -> Option<usize> {
        let starts_a_run = |at| M::is_interrupt(self.at(at)) || self.question() == Some(at);
        (lowest.max(1)..=index).rev().find(|&at| starts_a_run(at))
    }

    /// Whether the interrupt at `index` could have come with no edge, and so may sit on any state.
    pub(super) fn stands_alone(&self, index: usize) -> bool {
        let id = M::id_of(self.at(index));
        // A save may hold more of a state than its limit of one, where edges led to each.
        let is_within_limit = self.count(id) <= M::limit_of_id(id).map_or(1, |limit| limit.0);
        is_within_limit
            && M::base_of_id(id)
                .is_none_or(|base| base.is_some_and(|it| self.find(it, index).is_some()))
    }

    fn stays(&self, mut index: usize, plan: &Plan<M>) -> bool {
        loop {
            let id = M::id_of(self.at(index));
            let is_free = plan.afloat.own != Some(index) && self.question() != Some(index);
            if !is_free || M::is_transient_id(id) || !self.stands_alone(index) {
                return false;
            }
            let base = M::base_of_id(id).flatten().and_then(|base| self.find(base, index));
            let Some(base) = base.filter(|&base| base >= plan.keep) else { return true };
            let Some(beneath) = self.interrupt_of(base, plan.keep) else { return false };
            index = beneath;
        }
    }

    /// The highest run below `end` that stays.
    fn staying_below(&self, mut end: usize, plan: &Plan<M>) -> Option<Range<usize>> {
        while M::HAS_INTERRUPTS && plan.afloat.are_kept && end > plan.keep {
            let start = self.interrupt_of(end - 1, plan.keep)?;
            if self.stays(start, plan) {
                return Some(start..end);
            }
            end = start;
        }
        None
    }

    /// The indices of the states that a plan has yet to remove, top first.
    pub(super) fn leaving<'a>(&'a self, plan: &'a Plan<M>) -> impl Iterator<Item = usize> + 'a {
        let mut next_end = Some(self.depth());
        let runs = iter::from_fn(move || {
            let end = next_end?;
            let staying = self.staying_below(end, plan);
            next_end = staying.as_ref().map(|run| run.start);
            Some(staying.map_or(plan.keep, |run| run.end)..end)
        });
        runs.flat_map(Iterator::rev)
    }

    /// Passes the states that stay, down to the next ones that leave.
    #[inline]
    pub(super) fn descend(&self, plan: &mut Plan<M>) {
        (plan.afloat.floor, plan.afloat.popping) = (plan.keep, None);
        while let Some(run) = self.staying_below(self.end(plan), plan) {
            if run.end < self.end(plan) {
                (plan.afloat.floor, plan.afloat.popping) = (run.end, self.id_at(run.end));
                return;
            }
            plan.afloat.above += run.len();
        }
    }

    /// How many states are beneath those that the plan has passed.
    #[inline]
    pub(crate) fn end(&self, plan: &Plan<M>) -> usize {
        self.depth() - Self::above(plan)
    }

    #[inline(always)]
    pub(crate) fn above(plan: &Plan<M>) -> usize {
        if M::HAS_INTERRUPTS { plan.afloat.above } else { 0 }
    }

    /// The index of the state that gets a result. An interrupt's goes to the state that it is over.
    #[inline]
    pub(super) fn receiver(&self, plan: &Plan<M>) -> usize {
        let is_own_result = M::HAS_INTERRUPTS && plan.cause.kind == TransitionKind::PopWith;
        let base = plan.cause.from.filter(|_| is_own_result).and_then(M::base_of_id).flatten();
        base.and_then(|base| self.find(base, plan.keep)).unwrap_or(plan.keep - 1)
    }
}
