//! Textbook algorithms on a directed graph. The macro runs unoptimised and on the compiler's own
//! stack, so each takes near-linear time and none recurses.

use crate::gather::Gather;

pub struct Digraph {
    successors: Vec<Vec<usize>>,
}

/// The nodes that a breadth-first search reached, each with the node it was reached from.
pub struct Search {
    parents: Vec<Option<usize>>,
}

impl Search {
    pub fn reached(&self, node: usize) -> bool {
        self.parents[node].is_some()
    }

    /// A shortest path from a start to `node`, or nothing if it was not reached.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let step_back = |&node: &usize| self.parents[node].filter(|&parent| parent != node);
        let last = self.reached(node).then_some(node);
        let mut path = std::iter::successors(last, step_back).to_vec();
        path.reverse();
        path
    }
}

/// A depth-first search in the order that it enters and leaves nodes.
struct Walk {
    entered: Vec<Entry>,
    left: Vec<usize>,
}

struct Entry {
    node: usize,
    parent: usize,
}

impl Digraph {
    pub fn new(size: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut successors = vec![Vec::new(); size];
        for (from, to) in edges {
            successors[from].push(to);
        }
        Self { successors }
    }

    fn len(&self) -> usize {
        self.successors.len()
    }

    pub fn reversed(&self) -> Self {
        let edges = self.successors.iter().enumerate();
        Self::new(self.len(), edges.flat_map(|(from, all)| all.iter().map(move |&to| (to, from))))
    }

    pub fn search(&self, starts: impl IntoIterator<Item = usize>) -> Search {
        self.search_avoiding(starts, None)
    }

    pub fn search_avoiding(
        &self,
        starts: impl IntoIterator<Item = usize>,
        avoid: Option<usize>,
    ) -> Search {
        let mut parents = vec![None; self.len()];
        let (mut queue, mut done) = (starts.into_iter().map(|start| (start, start)).to_vec(), 0);
        while let Some(&(node, parent)) = queue.get(done) {
            done += 1;
            if parents[node].is_none() && Some(node) != avoid {
                parents[node] = Some(parent);
                queue.extend(self.successors[node].iter().map(|&next| (next, node)).to_vec());
            }
        }
        Search { parents }
    }

    /// Visits what `start` leads to and is not yet `seen`, in time for those nodes alone.
    pub fn flood(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        let (mut found, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                found.push(node);
                pending.extend(&self.successors[node]);
            }
        }
        found
    }

    fn walk(&self, starts: impl IntoIterator<Item = usize>) -> Walk {
        let mut walk = Walk { entered: Vec::new(), left: Vec::new() };
        let mut seen = vec![false; self.len()];
        for start in starts {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            walk.entered.push(Entry { node: start, parent: start });
            let mut open = vec![(start, self.successors[start].iter())];
            while let Some((node, rest)) = open.last_mut() {
                if let Some(&next) = rest.find(|&&next| !seen[next]) {
                    seen[next] = true;
                    walk.entered.push(Entry { node: next, parent: *node });
                    open.push((next, self.successors[next].iter()));
                } else {
                    walk.left.push(*node);
                    open.pop();
                }
            }
        }
        walk
    }

    pub fn successors(&self, node: usize) -> &[usize] {
        &self.successors[node]
    }

    /// The strongly connected components (Kosaraju).
    pub fn components(&self) -> Components {
        let (reversed, mut seen) = (self.reversed(), vec![false; self.len()]);
        let order = self.walk(0..self.len()).left.into_iter().rev();
        let members = order.map(|node| reversed.flood(node, &mut seen)).filter(|it| !it.is_empty());
        let (members, mut of_node) = (members.to_vec(), vec![0; self.len()]);
        for (component, nodes) in members.iter().enumerate() {
            nodes.iter().for_each(|&node| of_node[node] = component);
        }
        Components { members, of_node }
    }

    /// The dominator tree from `root`, by semidominators and nearest common ancestors (Semi-NCA).
    pub fn dominators(&self, root: usize) -> Dominators {
        // From here on, nodes go by the order in which the search entered them.
        let entered = self.walk([root]).entered;
        let mut numbers = vec![None; self.len()];
        for (number, entry) in entered.iter().enumerate() {
            numbers[entry.node] = Some(number);
        }
        let mut dominator = entered.iter().map(|entry| numbers[entry.parent].unwrap_or(0)).to_vec();
        let (count, predecessors) = (entered.len(), self.reversed().successors);

        let mut semi = (0..count).to_vec();
        let (mut ancestor, mut lowest) = (dominator.clone(), semi.clone());
        for node in (1..count).rev() {
            for from in predecessors[entered[node].node].iter().filter_map(|&from| numbers[from]) {
                let linked = |&at: &usize| (ancestor[at] > node).then(|| ancestor[at]);
                let path = std::iter::successors(Some(from), linked).to_vec();
                for pair in path.windows(2).rev() {
                    lowest[pair[0]] = lowest[pair[0]].min(lowest[pair[1]]);
                    ancestor[pair[0]] = ancestor[pair[1]];
                }
                semi[node] = semi[node].min(lowest[from]);
            }
            lowest[node] = semi[node];
        }
        for node in 1..count {
            while dominator[node] > semi[node] {
                dominator[node] = dominator[dominator[node]];
            }
        }

        // Each subtree gets a range of numbers, so that a query is two comparisons.
        let mut sizes = vec![1; count];
        for node in (1..count).rev() {
            sizes[dominator[node]] += sizes[node];
        }
        let (mut first, mut next_free) = (vec![0; count], vec![1; count]);
        for node in 1..count {
            first[node] = next_free[dominator[node]];
            next_free[dominator[node]] += sizes[node];
            next_free[node] = first[node] + 1;
        }
        let subtree = |number: usize| first[number]..first[number] + sizes[number];
        Dominators { subtrees: numbers.into_iter().map(|number| number.map(subtree)).to_vec() }
    }
}

pub struct Components {
    /// Each component comes before those that it leads to.
    pub members: Vec<Vec<usize>>,
    pub of_node: Vec<usize>,
}

pub struct Dominators {
    subtrees: Vec<Option<std::ops::Range<usize>>>,
}

impl Dominators {
    /// Whether every path from the root to `node` passes `gate`, as it does when there is none.
    pub fn dominates(&self, gate: usize, node: usize) -> bool {
        let Some(node) = &self.subtrees[node] else { return true };
        self.subtrees[gate].as_ref().is_some_and(|gate| gate.contains(&node.start))
    }
}
