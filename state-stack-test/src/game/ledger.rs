//! Writes the transitions that the listener hears into the chart.

use std::any::Any;
use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;
use std::rc::Rc;

use foldhash::fast::FixedState;
use state_stack::__listen::Running;
use state_stack::TransitionKind::{
    Back, Guard, Navigate, Pop, PopTo, PopWith, Replace, Reset, Start,
};
use state_stack::{Machine, Transition, TransitionKind};

use crate::chart::{Chart, ChartEdge, ChartMachine, ChartState};
use crate::numbers::StateNo;

/// The id of a state of any machine.
#[derive(Clone)]
pub(crate) struct AnyId {
    id: Rc<dyn Any>,
    pub name: String,
}

impl AnyId {
    pub fn new(id: impl Display + 'static) -> Self {
        Self { name: id.to_string(), id: Rc::new(id) }
    }

    fn is<Id: PartialEq + 'static>(&self, id: Id) -> bool {
        self.id.downcast_ref() == Some(&id)
    }
}

/// The states and edges that the user has named.
#[derive(Clone, Default)]
pub(crate) struct Named {
    pub homes: Vec<AnyId>,
    pub excused: Vec<AnyId>,
    pub excused_edges: Vec<[AnyId; 2]>,
}

/// A `Transition` without the type of its ids.
#[derive(Clone, Copy)]
struct Move {
    kind: TransitionKind,
    from: Option<StateNo>,
    to: Option<StateNo>,
    depth: usize,
    above: usize,
    by_host: bool,
    is_restart: bool,
}

/// The numbers of one machine's states.
struct Numbers<Id>(HashMap<Id, StateNo, FixedState>);

trait AnyNumbers {
    fn number(&self, id: &dyn Any) -> Option<StateNo>;
    fn read_move(&self, news: &dyn Any) -> Option<Move>;
    fn read_running(&self, news: &dyn Any) -> Option<StateNo>;
}

impl<Id: Copy + Eq + Hash + 'static> AnyNumbers for Numbers<Id> {
    fn number(&self, id: &dyn Any) -> Option<StateNo> {
        self.0.get(id.downcast_ref::<Id>()?).copied()
    }

    fn read_move(&self, news: &dyn Any) -> Option<Move> {
        let it: &Transition<Id> = news.downcast_ref()?;
        let [from, to] = [it.from(), it.to()].map(|id| self.0.get(&id?).copied());
        let (kind, depth, above, by_host) = (it.kind(), it.depth(), it.above(), it.by_host());
        let is_restart = matches!(kind, Start | Reset) || (kind == Navigate && it.kept() == 0);
        Some(Move { kind, from, to, depth, above, by_host, is_restart })
    }

    fn read_running(&self, news: &dyn Any) -> Option<StateNo> {
        self.0.get(&news.downcast_ref::<Running<Id>>()?.0).copied()
    }
}

/// What has happened during one input.
#[derive(Clone, Copy, Default)]
pub(crate) struct Events {
    pub has_restarted: bool,
    /// Before any restart.
    pub has_home_moved: bool,
    pub last_to_run: Option<StateNo>,
    has_own_moved: bool,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub chart: Chart,
    named: Named,
    numbers: Vec<Box<dyn AnyNumbers>>,
    /// Other threads turn the runtime's listener on as well, and must not change this search.
    pub is_open: bool,
    /// `None` if the chart has changed since this was last known.
    is_covered: Option<bool>,

    /// The address of the stack under test.
    own: usize,
    /// A home whose edges do not count during this input.
    buried_home: Option<StateNo>,
    pub events: Events,
    /// What has been heard of the outer machine from other addresses during this input.
    others: Vec<(usize, Move)>,
    /// Where `play` last took the stack to.
    lent_to: Option<usize>,
}

impl Ledger {
    pub fn new<M: Machine>(named: Named) -> Self {
        let mut ledger = Self { named, ..Self::default() };
        ledger.chart.homes = ledger.named.homes.iter().map(|home| home.name.clone()).collect();
        ledger.add::<M>(None);
        ledger
    }

    /// Adds the machine to the chart if it is new.
    pub fn number<M: Machine>(&mut self, id: M::Id, owner: Option<StateNo>) -> StateNo {
        let known = self.numbers.iter().find_map(|numbers| numbers.number(&id));
        known.unwrap_or_else(|| {
            self.add::<M>(owner);
            self.number::<M>(id, owner)
        })
    }

    #[cold]
    fn add<M: Machine>(&mut self, owner: Option<StateNo>) {
        let Self { chart, named, .. } = self;
        let ids = M::GRAPH.states().map(|state| state.id());
        let numbers: HashMap<_, _, _> = ids.zip(chart.states.len()..).collect();
        let is_owner_excused = owner.is_some_and(|owner| chart.states[owner].is_excused);
        let is_excused = |id| is_owner_excused || named.excused.iter().any(|it| it.is(id));
        for state in M::GRAPH.states() {
            let first_edge = chart.edges.len();
            chart.edges.extend(state.edges().map(|edge| {
                ChartEdge {
                    from: numbers[&edge.from()],
                    kind: edge.kind(),
                    to: numbers[&edge.to()],
                    is_excused: is_excused(edge.from())
                        || is_excused(edge.to())
                        || named
                            .excused_edges
                            .iter()
                            .any(|[from, to]| from.is(edge.from()) && to.is(edge.to())),
                    is_taken: false,
                }
            }));
            let is_home = named.homes.iter().any(|home| home.is(state.id()));
            let can_move =
                chart.edges[first_edge..].iter().any(|it| it.kind != Guard && !it.is_excused);
            chart.states.push(ChartState {
                name: state.name(),
                machine: chart.machines.len(),
                edges: first_edge..chart.edges.len(),
                must_return: state.returns().is_some(),
                has_cancel: state.has_cancel(),
                is_home,
                is_ending: is_home && !can_move,
                is_excused: is_excused(state.id()),
                ..ChartState::default()
            });
        }
        chart.machines.push(ChartMachine { name: M::GRAPH.name(), owner });
        self.numbers.push(Box::new(Numbers(numbers)));
        self.is_covered = None;
    }

    pub fn is_covered(&mut self) -> bool {
        *self.is_covered.get_or_insert_with(|| self.chart.is_covered())
    }

    pub fn note_reached(&mut self, state: StateNo) {
        mark(&mut self.chart.states[state].is_reached, &mut self.is_covered);
    }

    pub fn hear(&mut self, stack: usize, news: &dyn Any) {
        if !self.is_open {
            return;
        }
        if stack == 0 {
            let running = self.numbers.iter().find_map(|numbers| numbers.read_running(news));
            self.events.last_to_run = running.or(self.events.last_to_run);
            return;
        }
        let mut machines = self.numbers.iter().enumerate();
        match machines.find_map(|(machine, numbers)| Some((machine, numbers.read_move(news)?))) {
            Some((0, heard)) if stack != self.own => self.others.push((stack, heard)),
            Some((0, heard)) => self.record_own(heard),
            // A nested stack moves with its owner, so its address tells nothing.
            Some((_, heard)) => self.record(heard),
            None => {}
        }
    }

    pub fn before_input(&mut self, own: usize, buried_home: Option<StateNo>) {
        (self.own, self.buried_home, self.events) = (own, buried_home, Events::default());
        self.others.clear();
    }

    /// A stack moves on its way out of `start`, so its address tells nothing there. The edges that
    /// `start` takes count if it can have made no other stack of this machine.
    pub fn after_start(&mut self, depth: usize, top: Option<StateNo>) {
        let stacks = self.others.iter().filter(|(_, heard)| heard.kind == Start).count();
        if stacks <= 1 && self.others.last().is_some_and(|(_, last)| last.ends_at(depth, top)) {
            std::mem::take(&mut self.others).into_iter().for_each(|(_, heard)| self.record(heard));
        }
    }

    pub fn has_heard_others(&self) -> bool {
        !self.events.has_own_moved && !self.others.is_empty()
    }

    /// `play` may lend the stack to a host and take it back, or put a new one in its place. Then it
    /// has changed with nothing heard from its address, to just what another address last reported.
    pub fn after_input(&mut self, depth: usize, top: Option<StateNo>, has_changed: bool) {
        let may_be_ours = |stack| has_changed || self.lent_to == Some(stack);
        let last =
            self.others.iter().rfind(|(stack, it)| may_be_ours(*stack) && it.ends_at(depth, top));
        if let Some(&(host, _)) = last {
            self.lent_to = Some(host);
            let ours = std::mem::take(&mut self.others).into_iter().filter(|it| it.0 == host);
            ours.for_each(|(_, heard)| self.record_own(heard));
        }
    }

    fn record_own(&mut self, heard: Move) {
        self.record(heard);
        self.events.has_own_moved = true;
        self.events.has_restarted |= heard.is_restart;
    }

    fn record(&mut self, Move { kind, from, to, by_host, .. }: Move) {
        let Self { chart: Chart { states, edges, .. }, is_covered, events, .. } = self;
        if let Some(to) = to {
            mark(&mut states[to].is_reached, is_covered);
        }
        let Some(from) = from.filter(|_| !by_host) else { return };
        let state = &mut states[from];
        state.was_left |= matches!(kind, Pop | PopWith | Back | Replace | PopTo) && to.is_some();
        if kind == PopWith || (kind == Back && state.has_cancel) {
            mark(&mut state.has_returned, is_covered);
        }
        let is_it = |edge: &&mut ChartEdge| edge.kind == kind && Some(edge.to) == to;
        if let Some(edge) = edges[state.edges.clone()].iter_mut().find(is_it) {
            mark(&mut edge.is_taken, is_covered);
            let is_at_home = state.is_home && self.buried_home != Some(from);
            events.has_home_moved |= is_at_home && kind != Guard && !events.has_restarted;
        }
    }
}

fn mark(flag: &mut bool, is_covered: &mut Option<bool>) {
    if !std::mem::replace(flag, true) {
        *is_covered = None;
    }
}

impl Move {
    fn ends_at(&self, depth: usize, top: Option<StateNo>) -> bool {
        // Beneath an interrupt that stayed, a transition does not say which state is on top.
        self.depth == depth && (self.above > 0 || self.to == top)
    }
}
