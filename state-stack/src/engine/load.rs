//! Builds a stack from states that came from outside.

use crate::engine::visit::at;
use crate::graph::check::{Checker, InvalidStack};
use crate::machine::{Machine, Stack, Storage};

/// `ScreenStack::from_states`, for generic code.
///
/// # Errors
///
/// If the graph does not allow these states, bottom first.
///
/// ```
#[doc = example_machine!()]
/// assert!(from_states::<Screen>([Title.into()]).is_ok());
/// assert!(from_states::<Screen>([Bag.into()]).is_err());
/// ```
pub fn from_states<M: Machine>(
    states: impl IntoIterator<Item = M>,
) -> Result<M::Stack, InvalidStack> {
    let mut loader = Loader::new();
    states.into_iter().try_for_each(|state| loader.push(state))?;
    let mut stack = M::empty_stack();
    **stack = loader.finish();
    Ok(stack)
}

/// A stack under construction. Every state is checked before it is stored, so it cannot overflow.
pub(crate) struct Loader<M: Machine, L> {
    stack: Stack<M, L>,
    checker: Checker<M::Id>,
}

impl<M: Machine, L: Storage<M>> Loader<M, L> {
    pub(crate) fn new() -> Self {
        Self { stack: Stack::default(), checker: Checker::new(M::GRAPH) }
    }

    pub(crate) fn push(&mut self, state: M) -> Result<(), InvalidStack> {
        self.checker.accept(M::id_of(&state), &|index| M::id_of(at(&self.stack, index)))?;
        self.stack.slots.push(state);
        Ok(())
    }

    pub(crate) fn finish(self) -> Stack<M, L> {
        self.stack
    }
}
