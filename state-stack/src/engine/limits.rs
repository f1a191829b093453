//! How often a state may be on the stack.

use core::slice;

use crate::machine::{Extras, Machine, Plan, Stack, Storage};
use crate::plan::{Conversion, Then};
use crate::transition::TransitionKind;

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// A stack that can be deep keeps a tally of each limited state, and any other is searched.
    pub(super) fn count(&self, id: M::Id) -> usize {
        let tally =
            M::limit_of_id(id).and_then(|(_, tally)| self.slots.extras().tallies().get(tally));
        tally.copied().unwrap_or_else(|| self.iter().filter(|state| M::id_of(state) == id).count())
    }

    #[inline(always)]
    pub(super) fn tally(&mut self, id: M::Id, change: isize) {
        let tallies = self.slots.extras_mut().tallies_mut();
        if let Some(tally) = M::limit_of_id(id).and_then(|(_, tally)| tallies.get_mut(tally)) {
            *tally = tally.wrapping_add_signed(change);
        }
    }

    pub(super) fn accepts_interrupt(&self, id: M::Id) -> bool {
        let limit = M::limit_of_id(id).map_or(1, |(limit, _)| limit);
        let is_there =
            |base: Option<M::Id>| base.is_some_and(|it| self.find(it, self.depth()).is_some());
        !self.is_finished()
            && Self::fits(TransitionKind::Interrupt, id, self.count(id) + 1, limit)
            && M::base_of_id(id).is_none_or(is_there)
    }

    /// Whether every limit holds once the plan is carried out.
    pub(super) fn has_room(&self, plan: &Plan<M>) -> bool {
        let one;
        let entering = match &plan.then {
            Then::Enter(Some(state)) | Then::Ask(Some(state), _) => {
                one = M::id_of(state);
                slice::from_ref(&one)
            }
            Then::EnterConverted(Conversion(id, _)) => slice::from_ref(id),
            Then::EnterPath(path) | Then::EnterCalled(Some(path)) => M::ids_of_payload(path),
            _ => &[],
        };
        entering.iter().all(|&id| {
            let Some((limit, _)) = M::limit_of_id(id) else { return true };
            let leaving = self.leaving(plan).filter(|&index| self.id_at(index) == Some(id)).count();
            let entering = entering.iter().filter(|&&other| other == id).count();
            Self::fits(plan.cause.kind, id, self.count(id) - leaving + entering, limit)
        })
    }

    fn fits(_kind: TransitionKind, _id: M::Id, count: usize, limit: usize) -> bool {
        #[cfg(feature = "tracing")]
        if count > limit {
            crate::transition::trace_refusal(const { M::GRAPH.name() }, _kind, &_id, limit);
        }
        count <= limit
    }
}
