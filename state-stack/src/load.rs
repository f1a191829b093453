//! Builds a stack from states that came from outside, checking each against the graph.

use core::fmt;

use crate::engine::Engine;
use crate::graph::Declared;
use crate::slots::Slots;
use crate::{Edge, Graph, Machine, Stack, StateInfo, TransitionKind};

/// The macro rejects larger machines, so sets of states fit in a fixed array.
const MAX_STATES: usize = 4096;

/// A sequence of states that no run of the machine could have built.
///
/// ```
#[doc = example_machine!()]
/// let error = ScreenStack::from_states([Field { steps: 0 }.into(), Confirm.into()]).unwrap_err();
/// assert_eq!((error.position(), error.below(), error.state()), (1, Some("Field"), "Confirm"));
/// assert_eq!(
///     error.to_string(),
///     "invalid stack: `Confirm` at position 1 cannot be directly above `Field`",
/// );
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidStack {
    position: usize,
    state: &'static str,
    below: Option<&'static str>,
    repeated_interrupt: bool,
}

impl InvalidStack {
    /// Where the first bad state is, counting from 0 at the bottom.
    #[must_use]
    pub const fn position(&self) -> usize {
        self.position
    }

    /// The name of that state.
    #[must_use]
    pub const fn state(&self) -> &'static str {
        self.state
    }

    /// The name of the state under it, or `None` at the bottom.
    #[must_use]
    pub const fn below(&self) -> Option<&'static str> {
        self.below
    }
}

impl fmt::Display for InvalidStack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invalid stack: `{}` at position {} ", self.state, self.position)?;
        match self.below {
            None => f.write_str("cannot be at the bottom"),
            Some(below) if self.repeated_interrupt => {
                write!(f, "cannot interrupt `{below}`, as it is on the stack already")
            }
            Some(below) => write!(f, "cannot be directly above `{below}`"),
        }
    }
}

impl core::error::Error for InvalidStack {}

#[doc(hidden)]
pub fn from_states<M: Machine, L: Slots<M>, const CONTEXT: bool>(
    states: impl IntoIterator<Item = M>,
) -> Result<Stack<M, L, CONTEXT>, InvalidStack> {
    let mut loader = Loader::new();
    for state in states {
        loader.push(state)?;
    }
    Ok(loader.finish())
}

/// A stack under construction. Every state is checked before it is stored, so it cannot overflow.
pub(crate) struct Loader<M: Machine, L> {
    engine: Engine<M, L>,
    top: Option<StateInfo<M::Id>>,
    loaded: StateSet,
}

impl<M: Machine, L: Slots<M>> Loader<M, L> {
    pub(crate) fn new() -> Self {
        Self { engine: Engine::empty(), top: None, loaded: StateSet::EMPTY }
    }

    pub(crate) fn push(&mut self, state: M) -> Result<(), InvalidStack> {
        let graph = M::GRAPH;
        let position = graph.position(M::id_of(&state)).expect("the graph has every state");
        let info = graph.at(position);
        let is_first = self.loaded.insert(position);
        let allowed = match self.top {
            None => {
                let initial = graph.states().filter(|state| state.is_initial()).map(StateInfo::id);
                let resets = targets(graph.edges(), TransitionKind::Reset);
                replaces_lead_to(graph, initial.chain(resets), info.id())
            }
            Some(top) => {
                (info.is_interrupt() && is_first)
                    || top.declares(Declared::Push(info.id()))
                    || replaces_lead_to(
                        graph,
                        targets(top.edges(), TransitionKind::Push),
                        info.id(),
                    )
            }
        };
        if !allowed {
            return Err(InvalidStack {
                position: self.engine.slots.depth(),
                state: info.name(),
                below: self.top.map(StateInfo::name),
                repeated_interrupt: info.is_interrupt() && !is_first,
            });
        }
        self.engine.slots.push(state);
        self.top = Some(info);
        Ok(())
    }

    pub(crate) fn finish<const CONTEXT: bool>(self) -> Stack<M, L, CONTEXT> {
        Stack { engine: self.engine }
    }
}

fn targets<Id>(
    edges: impl Iterator<Item = Edge<Id>>,
    kind: TransitionKind,
) -> impl Iterator<Item = Id> {
    edges.filter(move |edge| edge.kind == kind).map(|edge| edge.to)
}

/// Whether `goal` is one of `starts`, or follows from one by replaces. Searching here spares the
/// macro a table of all pairs, which would grow with the square of the machine.
fn replaces_lead_to<Id: Copy + Ord>(
    graph: Graph<Id>,
    starts: impl Iterator<Item = Id>,
    goal: Id,
) -> bool {
    let (mut seen, mut pending) = (StateSet::EMPTY, StateSet::EMPTY);
    for position in starts.filter_map(|id| graph.position(id)) {
        pending.insert(position);
    }
    while let Some(position) = pending.pop() {
        let state = graph.at(position);
        if state.id() == goal {
            return true;
        }
        if seen.insert(position) {
            let replacements = targets(state.edges(), TransitionKind::Replace);
            for position in replacements.filter_map(|id| graph.position(id)) {
                pending.insert(position);
            }
        }
    }
    false
}

struct StateSet([u64; MAX_STATES / 64]);

impl StateSet {
    const EMPTY: Self = Self([0; MAX_STATES / 64]);

    /// Returns whether `position` is new to the set.
    fn insert(&mut self, position: usize) -> bool {
        let (word, bit) = (&mut self.0[position / 64], 1 << (position % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }
}
