//! Checks a sequence of states that came from outside against the graph.

use core::fmt;

use crate::graph::data::{Declared, Edge, Graph, StateInfo};
use crate::transition::TransitionKind;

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
    reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reason {
    NoEdge,
    RepeatedInterrupt,
    InterruptWithout(&'static str),
    MoreThan(usize),
    NobodyWaits,
    IdleScript,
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
        match (self.below, self.reason) {
            (_, Reason::IdleScript) => f.write_str("is a script, and waits for no state above it"),
            (Some(below), Reason::NobodyWaits) => {
                write!(f, "comes only by a call, and `{below}` does not wait for it")
            }
            (None, _) => f.write_str("cannot be at the bottom"),
            (Some(below), Reason::NoEdge) => write!(f, "cannot be directly above `{below}`"),
            (Some(below), Reason::RepeatedInterrupt) => {
                write!(f, "cannot interrupt `{below}`, as it is on the stack already")
            }
            (Some(below), Reason::InterruptWithout(base)) => {
                write!(f, "cannot interrupt `{below}`, as `{base}` is not on the stack")
            }
            (_, Reason::MoreThan(limit)) => {
                write!(f, "is one too many for its `at_most = {limit}`")
            }
        }
    }
}

impl core::error::Error for InvalidStack {}

/// Follows a stack as it is built, bottom first.
pub(crate) struct Checker<Id: 'static> {
    graph: Graph<Id>,
    depth: usize,
    top: Option<StateInfo<Id>>,
    beneath_top: Option<StateInfo<Id>>,
    accepted: StateSet,
    /// Whether an interrupt that floats has come, so that states may have entered beneath later ones.
    is_afloat: bool,
}

impl<Id: Copy + Ord> Checker<Id> {
    pub(crate) fn new(graph: Graph<Id>) -> Self {
        Self {
            graph,
            depth: 0,
            top: None,
            beneath_top: None,
            accepted: StateSet::EMPTY,
            is_afloat: false,
        }
    }

    /// Takes `id` as the next state, if a run could put it there. `count` counts the earlier ones.
    /// Tells whether the state below must have called it.
    pub(crate) fn accept(
        &mut self,
        id: Id,
        count: &impl Fn(Id) -> usize,
    ) -> Result<bool, InvalidStack> {
        let position = self.graph.position(id).expect("the graph has every state");
        let state = self.graph.at(position);
        if let Err(reason) = self.check(position, count) {
            let below = self.top.map(StateInfo::name);
            return Err(InvalidStack { position: self.depth, state: state.name(), below, reason });
        }
        let is_called = self.top.is_some_and(|top| self.calls_lead_to(top.calls(), id));
        if !is_called {
            self.may_end()?;
        }
        self.accepted.insert(position);
        self.is_afloat |= self.depth > 0 && state.is_interrupt() && !state.is_transient();
        (self.depth, self.top, self.beneath_top) = (self.depth + 1, Some(state), self.top);
        Ok(is_called)
    }

    /// Whether `id` is one of the `called` states, or can have replaced one.
    pub(crate) fn calls_lead_to(&self, called: impl Iterator<Item = Id>, id: Id) -> bool {
        let mut called = called.peekable();
        let goal = called.peek().and_then(|_| self.graph.position(id));
        goal.is_some_and(|goal| self.replaces_lead_to(called, goal, &|_| 0))
    }

    /// Whether the last state can do without a called one above it.
    pub(crate) fn may_end(&self) -> Result<(), InvalidStack> {
        match self.top {
            Some(top) if top.is_script() => Err(self.blame_top(Reason::IdleScript)),
            _ => Ok(()),
        }
    }

    /// The error for a last state that was called, if no frame comes with it.
    pub(crate) fn nobody_waits(&self) -> InvalidStack {
        self.blame_top(Reason::NobodyWaits)
    }

    fn blame_top(&self, reason: Reason) -> InvalidStack {
        let [state, below] = [self.top, self.beneath_top].map(|it| it.map(StateInfo::name));
        InvalidStack { position: self.depth - 1, state: state.unwrap_or_default(), below, reason }
    }

    fn check(&self, position: usize, count: &impl Fn(Id) -> usize) -> Result<(), Reason> {
        let (graph, state) = (self.graph, self.graph.at(position));
        if let Some(limit) = self.reached_limit(position, count) {
            return Err(Reason::MoreThan(limit));
        }
        let Some(top) = self.top else {
            let initial = graph.states().filter(|state| state.is_initial()).map(StateInfo::id);
            let live = graph.states().filter(|state| !state.declares(Declared::CutOff));
            let resets = targets(live.flat_map(StateInfo::edges), TransitionKind::Reset);
            let is_reached = self.replaces_lead_to(initial.chain(resets), position, count);
            return if is_reached { Ok(()) } else { Err(Reason::NoEdge) };
        };
        let pushes = targets(top.edges(), TransitionKind::Push);
        if top.declares(Declared::Push(state.id()))
            || self.replaces_lead_to(pushes, position, count)
        {
            return Ok(());
        }
        if !state.is_interrupt() || state.declares(Declared::OverNothing) {
            return Err(Reason::NoEdge);
        }
        match state.over().and_then(|base| graph.position(base)) {
            _ if state.at_most().is_none() && self.accepted.contains(position) => {
                Err(Reason::RepeatedInterrupt)
            }
            Some(base) if !self.accepted.contains(base) => {
                Err(Reason::InterruptWithout(graph.at(base).name()))
            }
            _ => Ok(()),
        }
    }

    /// The state's `at_most`, if the stack has that many.
    fn reached_limit(&self, position: usize, count: &impl Fn(Id) -> usize) -> Option<usize> {
        let state = self.graph.at(position);
        state.at_most().filter(|&limit| count(state.id()) >= limit)
    }

    /// Whether `goal` is one of `starts`, or follows from one by replaces. Searching here spares
    /// the macro a table of all pairs, which would grow with the square of the machine.
    fn replaces_lead_to(
        &self,
        starts: impl Iterator<Item = Id>,
        goal: usize,
        count: &impl Fn(Id) -> usize,
    ) -> bool {
        let (graph, mut seen, mut pending) = (self.graph, StateSet::EMPTY, StateSet::EMPTY);
        for position in starts.filter_map(|id| graph.position(id)) {
            pending.insert(position);
        }
        while let Some(position) = pending.pop() {
            if position == goal {
                return true;
            }
            // A state at its limit cannot be entered, even on the way to another.
            if seen.insert(position)
                && (self.is_afloat || self.reached_limit(position, count).is_none())
            {
                let replacements = targets(graph.at(position).edges(), TransitionKind::Replace);
                for position in replacements.filter_map(|id| graph.position(id)) {
                    pending.insert(position);
                }
            }
        }
        false
    }
}

fn targets<Id>(
    edges: impl Iterator<Item = Edge<Id>>,
    kind: TransitionKind,
) -> impl Iterator<Item = Id> {
    edges.filter(move |edge| edge.kind == kind).map(|edge| edge.to)
}

struct StateSet([u64; MAX_STATES / 64]);

impl StateSet {
    const EMPTY: Self = Self([0; MAX_STATES / 64]);

    fn contains(&self, position: usize) -> bool {
        self.0[position / 64] & (1 << (position % 64)) != 0
    }

    /// Returns whether `position` is new to the set.
    fn insert(&mut self, position: usize) -> bool {
        let is_new = !self.contains(position);
        self.0[position / 64] |= 1 << (position % 64);
        is_new
    }

    fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }
}
