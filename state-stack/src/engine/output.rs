//! Where a finished stack keeps its output.

use crate::engine::slots::Slots;
use crate::machine::Machine;
use crate::private::results::{KeptOutput, Output};

/// The slots `L` of a machine with an `output`.
#[doc(hidden)]
pub struct WithOutput<L, K> {
    slots: L,
    output: Option<K>,
}

impl<M: Machine, L: Slots<M>, K: KeptOutput<M>> Slots<M> for WithOutput<L, K> {
    #[inline(always)]
    fn empty() -> Self {
        Self { slots: L::empty(), output: None }
    }

    #[inline(always)]
    fn live(&self) -> &[Option<M>] {
        self.slots.live()
    }

    #[inline(always)]
    fn live_mut(&mut self) -> &mut [Option<M>] {
        self.slots.live_mut()
    }

    #[inline(always)]
    fn push(&mut self, state: M) {
        self.output = None;
        self.slots.push(state);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.slots.pop();
    }

    #[inline(always)]
    fn take(&mut self) -> Option<M> {
        self.slots.take()
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.slots.depth()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    #[inline(always)]
    fn top_slot(&mut self) -> &mut Option<M> {
        self.slots.top_slot()
    }

    fn keep_output(&mut self, output: M::StepPayload) {
        self.output = Some(K::from_payload(output));
    }
}

/// The slots of a machine with `output = T`.
#[diagnostic::on_unimplemented(
    message = "`{M}` has no output of this type to take",
    label = "this needs one",
    note = "add `output = Type` to the `#[state_machine(..)]` of `{M}`, and end it with `Next::quit_with`"
)]
pub trait HoldsOutput<M, T> {
    fn take_output(&mut self) -> Option<T>;
}

#[diagnostic::do_not_recommend]
impl<M: Output<T, Kept = K>, T, L, K> HoldsOutput<M, T> for WithOutput<L, K> {
    fn take_output(&mut self) -> Option<T> {
        self.output.take().map(M::unwrap_output)
    }
}
