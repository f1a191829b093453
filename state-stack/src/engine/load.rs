//! Builds a stack from states that came from outside.

use crate::graph::check::{Checker, InvalidStack};
use crate::machine::{Machine, Stack, Storage};
use crate::presence::Presence;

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
    Ok(wrapped(loader.finish()))
}

/// A `Stack` as its `ScreenStack`.
pub(crate) fn wrapped<M: Machine>(stack: Stack<M>) -> M::Stack {
    let mut wrapped = M::empty_stack();
    **wrapped = stack;
    wrapped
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
        self.checker.accept(M::id_of(&state), &|id| self.stack.count(id))?;
        self.stack.insert(state, 0);
        Ok(())
    }

    /// Its states count as having entered, and so do the ones inside them.
    pub(crate) fn finish(mut self) -> Stack<M, L> {
        self.stack.assume(Presence::Running);
        self.stack
    }
}
