//! Which stacks a machine can build. States are indices here, and nothing knows syntax.

mod depth;
mod digraph;
#[cfg(test)]
mod tests;

use crate::gather::Gather;
use crate::graph::digraph::{Digraph, Dominators, Search};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Push,
    Replace,
    Reset,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub kind: Move,
    pub to: usize,
}

#[derive(Debug, Clone)]
pub struct Graph {
    pub size: usize,
    pub initial: Vec<usize>,
    pub interrupts: Vec<Interrupt>,
    /// Each state's `at_most`.
    pub limits: Vec<Option<usize>>,
    pub edges: Vec<Edge>,
    /// Each state with a guard, and its question.
    pub guards: Vec<(usize, usize)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Interrupt {
    pub state: usize,
    pub over: Option<usize>,
}

/// A returning state that can sit directly on `parent`, by way of its push edge to `pushed`.
#[derive(Debug, PartialEq, Eq)]
pub struct Stacking {
    pub parent: usize,
    pub pushed: usize,
    pub child: usize,
}

impl Graph {
    fn of_kind(&self, kind: Move) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.kind == kind)
    }

    fn digraph(&self, kinds: &[Move]) -> Digraph {
        let edges = self.edges.iter().filter(|edge| kinds.contains(&edge.kind));
        Digraph::new(self.size, edges.map(|edge| (edge.from, edge.to)))
    }

    /// Every way that one state leads to another being entered.
    fn every_edge(&self) -> Digraph {
        let interrupts = self.interrupts.iter().filter_map(|it| Some((it.over?, it.state)));
        Digraph::new(
            self.size,
            self.edges
                .iter()
                .map(|it| (it.from, it.to))
                .chain(interrupts)
                .chain(self.guards.iter().copied()),
        )
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        let anywhere = self.interrupts.iter().filter(|it| it.over.is_none());
        self.initial.iter().copied().chain(anywhere.map(|it| it.state))
    }

    /// Every state that nothing reaches.
    pub fn out_of_reach(&self) -> Vec<usize> {
        let reachable = self.every_edge().search(self.roots());
        (0..self.size).filter(|&state| !reachable.reached(state)).to_vec()
    }

    /// One state for each group that nothing reaches. Giving these a way in would make every state
    /// reachable.
    pub fn unreachable(&self) -> Vec<usize> {
        let (digraph, mut seen) = (self.every_edge(), vec![false; self.size]);
        for root in self.roots() {
            digraph.flood(root, &mut seen);
        }
        let mut is_source = vec![false; self.size];
        for members in digraph.components().members {
            let first = members.into_iter().fold(usize::MAX, usize::min);
            is_source[first] = !digraph.flood(first, &mut seen).is_empty();
        }
        (0..self.size).filter(|&state| is_source[state]).to_vec()
    }

    /// The resets of reachable states.
    pub fn live_resets(&self) -> impl Iterator<Item = &Edge> {
        let reachable = self.every_edge().search(self.roots());
        self.of_kind(Move::Reset).filter(move |edge| reachable.reached(edge.from))
    }

    fn first_bottoms(&self) -> impl Iterator<Item = usize> {
        self.initial.iter().copied().chain(self.live_resets().map(|edge| edge.to))
    }

    /// The states that can be at the bottom, each with the replaces that lead there from an initial
    /// state or the target of a reset.
    pub fn bottoms(&self) -> Search {
        self.digraph(&[Move::Replace]).search(self.first_bottoms())
    }

    /// Every way that a state for which `returns` holds can sit directly on another, once a pair.
    pub fn stackings(&self, returns: &[bool]) -> Vec<Stacking> {
        let replaces = self.digraph(&[Move::Replace]);
        // States that never turn into a returning one start out as seen, so no search enters them.
        let relevant = replaces.reversed().search((0..self.size).filter(|&state| returns[state]));
        let mut seen = (0..self.size).map(|state| !relevant.reached(state)).to_vec();
        let mut pushes = vec![Vec::new(); self.size];
        self.of_kind(Move::Push).for_each(|edge| pushes[edge.from].push(edge.to));

        let mut stackings = Vec::new();
        for (parent, targets) in pushes.into_iter().enumerate() {
            let mut visited = Vec::new();
            for pushed in targets {
                let found = replaces.flood(pushed, &mut seen);
                let children = found.iter().filter(|&&child| returns[child]);
                stackings
                    .extend(children.map(|&child| Stacking { parent, pushed, child }).to_vec());
                visited.extend(found);
            }
            visited.into_iter().for_each(|state| seen[state] = false);
        }
        stackings
    }

    /// What `start` can push or become, at any remove, and itself.
    pub fn built_on(&self, start: usize) -> Search {
        self.digraph(&[Move::Push, Move::Replace]).search([start])
    }

    /// Whether `state` could be on the stack twice. It may say so where limits on others prevent that.
    pub fn may_repeat(&self, state: usize) -> bool {
        let pushed = self.of_kind(Move::Push).filter(|it| it.from == state).map(|it| it.to);
        let interrupts = self.interrupts.iter().map(|it| it.state);
        let interrupts = interrupts.filter(|&it| it != state || self.limits[state].is_some());
        let above =
            pushed.chain(interrupts).chain(self.guards.iter().map(|&(_, question)| question));
        self.limits[state] != Some(1)
            && self.digraph(&[Move::Push, Move::Replace]).search(above).reached(state)
    }

    /// Answers which states are always below which.
    ///
    /// Each state becomes two nodes, one for being on top and one for being covered. A path from the
    /// empty stack then spells a stack, and "always below" means "on every path".
    pub fn underneath(&self) -> Underneath {
        let (empty, any_covered) = (2 * self.size, 2 * self.size + 1);
        let mut edges = self.first_bottoms().map(|state| (empty, on_top(state))).to_vec();
        for state in 0..self.size {
            edges.extend([(on_top(state), covered(state)), (covered(state), any_covered)]);
        }
        edges.extend(self.of_kind(Move::Push).map(|it| (covered(it.from), on_top(it.to))).to_vec());
        edges.extend(
            self.of_kind(Move::Replace).map(|it| (on_top(it.from), on_top(it.to))).to_vec(),
        );
        // The states between an interrupt and its `over` only add to what is below it.
        let base = |it: &Interrupt| it.over.map_or(any_covered, covered);
        edges.extend(self.interrupts.iter().map(|it| (base(it), on_top(it.state))).to_vec());
        edges.extend(
            self.guards
                .iter()
                .map(|&(guard, question)| (covered(guard), on_top(question)))
                .to_vec(),
        );
        let digraph = Digraph::new(2 * self.size + 2, edges);
        Underneath { dominators: digraph.dominators(empty), digraph, empty }
    }
}

fn on_top(state: usize) -> usize {
    2 * state
}

fn covered(state: usize) -> usize {
    2 * state + 1
}

pub struct Underneath {
    digraph: Digraph,
    dominators: Dominators,
    empty: usize,
}

impl Underneath {
    /// A stack, bottom first, with `state` on top and no `wanted` below it, if there is one.
    pub fn stack_without(&self, wanted: usize, state: usize) -> Option<Vec<usize>> {
        if self.dominators.dominates(covered(wanted), on_top(state)) {
            return None;
        }
        let search = self.digraph.search_avoiding([self.empty], Some(covered(wanted)));
        let path = search.path_to(on_top(state)).into_iter();
        let below = path.filter(|&node| node < self.empty && node == covered(node / 2));
        Some(below.map(|node| node / 2).chain([state]).to_vec())
    }
}
