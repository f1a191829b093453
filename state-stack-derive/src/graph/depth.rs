//! How deep a stack can get.
//!
//! Each state is two nodes, as for [`Graph::underneath`], and a stack is as deep as the number of
//! `covered` nodes on a walk. The top state counts as one too, so that it counts against its limit.

use std::collections::HashSet;

use crate::gather::Gather;
use crate::graph::digraph::{Components, Digraph};
use crate::graph::{Edge, Graph, Interrupt, Move, covered, on_top};

impl Graph {
    /// A bound on the depth, or else a cycle that no limit bounds from each group of states that
    /// recurse. Without limits on cycles, it is the deepest stack plus the deepest chain of each
    /// interrupt, as often as that may come, and of one question.
    pub fn max_depth(&self) -> Result<usize, Vec<Vec<Edge>>> {
        let cycles = self.endless_cycles();
        if !cycles.is_empty() {
            return Err(cycles);
        }
        let walks = Walks::of(self);
        let total = |depths: Vec<usize>| {
            let base = self.first_bottoms().map(|state| depths[on_top(state)]).max().unwrap_or(1);
            let chain = |it: &Interrupt| {
                depths[on_top(it.state)].saturating_mul(self.limits[it.state].unwrap_or(1))
            };
            let question = self.guards.iter().map(|&(_, question)| depths[on_top(question)]).max();
            self.interrupts.iter().map(chain).chain(question).fold(base, usize::saturating_add)
        };
        // A limit holds for the whole stack, so its rounds can be counted once for all interrupts.
        // That overstates it where no walk goes through every cycle.
        let once =
            walks.rounds.iter().copied().fold(total(walks.depths(false)), usize::saturating_add);
        Ok(total(walks.depths(true)).min(once))
    }

    /// A limit bounds a cycle only if the cycle pushes from that state.
    fn endless_cycles(&self) -> Vec<Vec<Edge>> {
        let is_unbounded_push =
            |it: &&Edge| it.kind == Move::Push && self.limits[it.from].is_none();
        let pushes = || self.edges.iter().filter(is_unbounded_push);
        let edges = pushes().chain(self.of_kind(Move::Replace));
        let digraph = Digraph::new(self.size, edges.map(|edge| (edge.from, edge.to)));
        let (Components { of_node, .. }, mut reported) = (digraph.components(), HashSet::new());
        let inside = pushes().filter(|it| of_node[it.from] == of_node[it.to]);
        let firsts = inside.filter(|it| reported.insert(of_node[it.from]));

        let pushes: HashSet<_> = pushes().map(|edge| (edge.from, edge.to)).gather();
        let cycle = |push: &Edge| {
            let back = digraph.search([push.to]).path_to(push.from);
            let back = back.windows(2).map(|pair| {
                let is_push = pushes.contains(&(pair[0], pair[1]));
                Edge {
                    from: pair[0],
                    kind: if is_push { Move::Push } else { Move::Replace },
                    to: pair[1],
                }
            });
            std::iter::once(*push).chain(back).to_vec()
        };
        firsts.map(cycle).to_vec()
    }
}

/// Within one component, a walk is a first stretch, and then a round for each time that it passes
/// a limited state. No stretch or round repeats a `covered` node.
struct Walks {
    digraph: Digraph,
    components: Components,
    /// From each node, the most states before the walk leaves its component or meets a limit.
    stretches: Vec<usize>,
    /// For each component, the most states in all its rounds.
    rounds: Vec<usize>,
}

impl Walks {
    fn of(graph: &Graph) -> Self {
        let mut edges = (0..graph.size).map(|state| (on_top(state), covered(state))).to_vec();
        edges
            .extend(graph.of_kind(Move::Push).map(|it| (covered(it.from), on_top(it.to))).to_vec());
        edges.extend(
            graph.of_kind(Move::Replace).map(|it| (on_top(it.from), on_top(it.to))).to_vec(),
        );
        let digraph = Digraph::new(2 * graph.size, edges.iter().copied());
        let components = digraph.components();
        let of_node = &components.of_node;
        let is_covered = |node: usize| node == covered(node / 2);
        let limit = |node: usize| {
            let is_in_cycle = components.members[of_node[node]].len() > 1;
            graph.limits[node / 2].filter(|_| is_covered(node) && is_in_cycle)
        };

        edges.retain(|&(from, to)| of_node[from] == of_node[to]);
        let within = edges.iter().copied().filter(|&(from, _)| limit(from).is_none());
        let within = Digraph::new(2 * graph.size, within);
        let mut stretches = vec![0; 2 * graph.size];
        // The cycles that are left are replaces, which add no depth.
        for nodes in within.components().members.iter().rev() {
            let own = usize::from(is_covered(nodes[0]) && limit(nodes[0]).is_none());
            let next = nodes.iter().flat_map(|&node| within.successors(node));
            let longest = own + next.map(|&next| stretches[next]).max().unwrap_or(0);
            nodes.iter().for_each(|&node| stretches[node] = longest);
        }

        let mut rounds = vec![0_usize; components.members.len()];
        for (node, limit) in (0..2 * graph.size).filter_map(|node| Some((node, limit(node)?))) {
            let next =
                digraph.successors(node).iter().filter(|&&next| of_node[next] == of_node[node]);
            let round = 1 + next.map(|&next| stretches[next]).max().unwrap_or(0);
            rounds[of_node[node]] =
                rounds[of_node[node]].saturating_add(limit.saturating_mul(round));
        }
        Self { digraph, components, stretches, rounds }
    }

    /// The most states on a walk from each node.
    fn depths(&self, with_rounds: bool) -> Vec<usize> {
        let mut depths = vec![0_usize; self.stretches.len()];
        for (component, nodes) in self.components.members.iter().enumerate().rev() {
            let next = nodes.iter().flat_map(|&node| self.digraph.successors(node));
            let beyond = next.map(|&next| depths[next]).max().unwrap_or(0);
            let rest = beyond.saturating_add(if with_rounds { self.rounds[component] } else { 0 });
            nodes.iter().for_each(|&node| depths[node] = rest.saturating_add(self.stretches[node]));
        }
        depths
    }
}
