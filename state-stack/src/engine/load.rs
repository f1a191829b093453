use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::graph::check::{Checker, InvalidStack};
use crate::machine::Machine;

/// A stack under construction. Every state is checked before it is stored, so it cannot overflow.
pub(crate) struct Loader<M: Machine, L> {
    pub(crate) engine: Engine<M, L>,
    checker: Checker<M::Id>,
}

impl<M: Machine, L: Slots<M>> Loader<M, L> {
    pub(crate) fn new() -> Self {
        Self { engine: Engine::empty(), checker: Checker::new(M::GRAPH) }
    }

    pub(crate) fn push(&mut self, state: M) -> Result<(), InvalidStack> {
        self.checker.accept(M::id_of(&state), &|index| M::id_of(self.engine.at(index)))?;
        self.engine.slots.push(state);
        Ok(())
    }
}
