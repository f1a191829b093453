//! The graphs of the machine and of those nested in it, without their types, and what play has covered.

use std::ops::Range;

use state_stack::TransitionKind;

use crate::numbers::StateNo;

/// The outer machine's states and edges come first, in the order of its graph.
#[derive(Clone, Default)]
pub(crate) struct Chart {
    pub machines: Vec<ChartMachine>,
    pub states: Vec<ChartState>,
    pub edges: Vec<ChartEdge>,
    /// The homes as the user named them, also those of a machine that was never met.
    pub homes: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct ChartMachine {
    pub name: &'static str,
    /// The state in which it was first met.
    pub owner: Option<StateNo>,
}

#[derive(Clone, Default)]
pub(crate) struct ChartState {
    pub name: &'static str,
    pub machine: usize,
    pub edges: Range<usize>,
    pub must_return: bool,
    pub has_cancel: bool,
    pub is_home: bool,
    /// A home with no edge to take.
    pub is_ending: bool,
    pub is_excused: bool,

    pub is_reached: bool,
    pub has_returned: bool,
    /// Whether it has ever given way to another state by itself.
    pub was_left: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ChartEdge {
    pub from: StateNo,
    pub kind: TransitionKind,
    pub to: StateNo,
    pub is_excused: bool,
    pub is_taken: bool,
}

impl ChartEdge {
    pub fn is_missed(&self) -> bool {
        !self.is_taken && !self.is_excused
    }
}

impl Chart {
    pub fn missed_edges(&self) -> impl Iterator<Item = &ChartEdge> {
        self.edges.iter().filter(|edge| edge.is_missed())
    }

    pub fn edges_of(&self, state: StateNo) -> &[ChartEdge] {
        &self.edges[self.states[state].edges.clone()]
    }

    pub fn has_missed_edge(&self, state: StateNo) -> bool {
        self.edges_of(state).iter().any(ChartEdge::is_missed)
    }

    pub fn unreached(&self) -> impl Iterator<Item = StateNo> {
        self.states_where(|state| !state.is_reached)
    }

    /// The states that were reached, and owe a result that they never gave.
    pub fn unreturned(&self) -> impl Iterator<Item = StateNo> {
        let owing = self.states_where(|it| it.is_reached && it.must_return && !it.has_returned);
        owing.filter(|state| !self.has_returned_by_replacement(*state))
    }

    pub fn is_covered(&self) -> bool {
        self.missed_edges().next().is_none()
            && self.unreached().chain(self.unreturned()).next().is_none()
    }

    /// The state of the outer machine that is, or holds, this one.
    pub fn outermost(&self, state: StateNo) -> StateNo {
        self.machines[self.states[state].machine].owner.map_or(state, |owner| self.outermost(owner))
    }

    /// A state of a nested machine has that machine's name in front.
    pub fn name(&self, state: StateNo) -> String {
        match &self.states[state] {
            ChartState { name, machine: 0, .. } => (*name).to_owned(),
            ChartState { name, machine, .. } => format!("{}::{name}", self.machines[*machine].name),
        }
    }

    pub fn edge_name(&self, edge: &ChartEdge) -> String {
        format!("{} -{}-> {}", self.name(edge.from), edge.kind, self.name(edge.to))
    }

    fn states_where(&self, is_wanted: fn(&ChartState) -> bool) -> impl Iterator<Item = StateNo> {
        let states = self.states.iter().enumerate();
        states.filter(move |(_, it)| !it.is_excused && is_wanted(it)).map(|(number, _)| number)
    }

    /// A state that replaces itself hands on the duty to return.
    fn has_returned_by_replacement(&self, state: StateNo) -> bool {
        let (mut heirs, mut next) = (vec![state], 0);
        while let Some(heir) = heirs.get(next).copied() {
            for edge in self.edges_of(heir) {
                if edge.kind == TransitionKind::Replace
                    && edge.is_taken
                    && !heirs.contains(&edge.to)
                {
                    heirs.push(edge.to);
                }
            }
            next += 1;
        }
        heirs.iter().any(|heir| self.states[*heir].has_returned)
    }
}
