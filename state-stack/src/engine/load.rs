//! Builds a stack from states that came from outside.

use crate::graph::check::{Checker, InvalidStack};
use crate::machine::{Machine, Stack, Storage};
use crate::presence::Presence;

/// `ScreenStack::from_states`, for generic code.
///
/// # Errors
///
/// If the graph does not allow these states, bottom first, or one of them comes only by a `call!`.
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
    for state in states {
        if loader.push(state)? {
            return Err(loader.checker.nobody_waits());
        }
    }
    loader.checker.may_end()?;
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
    pub(crate) stack: Stack<M, L>,
    pub(crate) checker: Checker<M::Id>,
}

impl<M: Machine, L: Storage<M>> Loader<M, L> {
    pub(crate) fn new() -> Self {
        Self { stack: Stack::default(), checker: Checker::new(M::GRAPH) }
    }

    /// Tells whether the state below must have called this one.
    pub(crate) fn push(&mut self, state: M) -> Result<bool, InvalidStack> {
        let is_called = self.checker.accept(M::id_of(&state), &|id| self.stack.count(id))?;
        self.stack.insert(state, 0);
        Ok(is_called)
    }

    /// Takes off the last state, whose call cannot be restored.
    #[cfg(feature = "serde")]
    pub(crate) fn retreat(&mut self) {
        self.stack.raise(0);
        self.stack.slots.pop();
    }

    /// Its states count as having entered, and so do the ones inside them. Scripts on top are dropped.
    pub(crate) fn finish(mut self) -> Stack<M, L> {
        self.stack.drop_stranded_scripts();
        self.stack.assume(Presence::Running);
        self.stack
    }
}
