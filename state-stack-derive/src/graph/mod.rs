//! Which stacks a machine can build. States are indices here, and nothing knows syntax.

mod digraph;
#[cfg(test)]
mod tests;

use digraph::{Digraph, Dominators, Search};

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
    pub interrupts: Vec<usize>,
    pub edges: Vec<Edge>,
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

    fn every_edge(&self) -> Digraph {
        self.digraph(&[Move::Push, Move::Replace, Move::Reset])
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        self.initial.iter().chain(&self.interrupts).copied()
    }

    /// One state for each group that nothing reaches, when `also_reached` count as reached. Giving
    /// these a way in would make every state reachable.
    pub fn unreachable(&self, also_reached: &[usize]) -> Vec<usize> {
        let (digraph, mut seen) = (self.every_edge(), vec![false; self.size]);
        for root in self.roots().chain(also_reached.iter().copied()) {
            digraph.flood(root, &mut seen);
        }
        let firsts = digraph.components().into_iter().filter_map(|it| it.into_iter().min());
        let mut sources: Vec<usize> =
            firsts.filter(|&first| !digraph.flood(first, &mut seen).is_empty()).collect();
        sources.sort_unstable();
        sources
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

    /// The deepest stack plus the deepest chain of each interrupt, or else a cycle with a push in it
    /// from each group of states that recurse.
    pub fn max_depth(&self) -> Result<usize, Vec<Vec<Edge>>> {
        let digraph = self.digraph(&[Move::Push, Move::Replace]);
        let components = digraph.components();
        let mut component_of = vec![0; self.size];
        for (component, states) in components.iter().enumerate() {
            states.iter().for_each(|&state| component_of[state] = component);
        }
        let mut leaving = vec![Vec::new(); components.len()];
        for edge in self.edges.iter().filter(|edge| edge.kind != Move::Reset) {
            leaving[component_of[edge.from]].push(edge);
        }

        let (mut depths, mut recursive) = (vec![1; components.len()], Vec::new());
        for (component, edges) in leaving.iter().enumerate().rev() {
            for edge in edges {
                let depth = depths[component_of[edge.to]] + usize::from(edge.kind == Move::Push);
                depths[component] = depths[component].max(depth);
            }
            let stays_inside = |it: &&&Edge| component_of[it.to] == component;
            recursive.extend(edges.iter().filter(stays_inside).find(|it| it.kind == Move::Push));
        }
        if !recursive.is_empty() {
            recursive.sort_by_key(|push: &&Edge| push.from);
            return Err(recursive.into_iter().map(|push| self.cycle(&digraph, *push)).collect());
        }
        let depth = |state: usize| depths[component_of[state]];
        let base = self.first_bottoms().map(depth).max().unwrap_or(1);
        Ok(base + self.interrupts.iter().map(|&state| depth(state)).sum::<usize>())
    }

    fn cycle(&self, digraph: &Digraph, push: Edge) -> Vec<Edge> {
        let pushes: std::collections::HashSet<_> =
            self.of_kind(Move::Push).map(|edge| (edge.from, edge.to)).collect();
        let back = digraph.search([push.to]).path_to(push.from);
        let back = back.windows(2).map(|pair| {
            let kind =
                if pushes.contains(&(pair[0], pair[1])) { Move::Push } else { Move::Replace };
            Edge { from: pair[0], kind, to: pair[1] }
        });
        std::iter::once(push).chain(back).collect()
    }

    /// Every way that a state for which `returns` holds can sit directly on another, once a pair.
    pub fn stackings(&self, returns: &[bool]) -> Vec<Stacking> {
        let replaces = self.digraph(&[Move::Replace]);
        // States that never turn into a returning one start out as seen, so no search enters them.
        let relevant = replaces.reversed().search((0..self.size).filter(|&state| returns[state]));
        let mut seen: Vec<bool> = (0..self.size).map(|state| !relevant.reached(state)).collect();
        let mut pushes = vec![Vec::new(); self.size];
        self.of_kind(Move::Push).for_each(|edge| pushes[edge.from].push(edge.to));

        let mut stackings = Vec::new();
        for (parent, targets) in pushes.into_iter().enumerate() {
            let mut visited = Vec::new();
            for pushed in targets {
                let found = replaces.flood(pushed, &mut seen);
                let children = found.iter().filter(|&&child| returns[child]);
                stackings.extend(children.map(|&child| Stacking { parent, pushed, child }));
                visited.extend(found);
            }
            visited.into_iter().for_each(|state| seen[state] = false);
        }
        stackings
    }

    /// Answers which states are always below which.
    ///
    /// Each state becomes two nodes, one for being on top and one for being covered. A path from the
    /// empty stack then spells a stack, and "always below" means "on every path".
    pub fn underneath(&self) -> Underneath {
        let (empty, any_covered) = (2 * self.size, 2 * self.size + 1);
        let mut edges: Vec<_> = self.first_bottoms().map(|state| (empty, on_top(state))).collect();
        for state in 0..self.size {
            edges.extend([(on_top(state), covered(state)), (covered(state), any_covered)]);
        }
        edges.extend(self.of_kind(Move::Push).map(|it| (covered(it.from), on_top(it.to))));
        edges.extend(self.of_kind(Move::Replace).map(|it| (on_top(it.from), on_top(it.to))));
        edges.extend(self.interrupts.iter().map(|&state| (any_covered, on_top(state))));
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
        Some(below.map(|node| node / 2).chain([state]).collect())
    }
}
