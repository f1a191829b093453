//! Many routes that share their beginnings.

use crate::numbers::InputNo;

/// The end of one route in the tree.
pub(crate) type Branch = usize;

/// The route of no inputs.
pub(crate) const ROOT: Branch = 0;

#[derive(Default)]
pub(crate) struct RouteTree {
    /// For each branch but the root: the branch before it, and the input between them.
    links: Vec<(Branch, InputNo)>,
}

impl RouteTree {
    pub fn extend(&mut self, from: Branch, inputs: &[InputNo]) -> Branch {
        inputs.iter().fold(from, |branch, input| {
            self.links.push((branch, *input));
            self.links.len()
        })
    }

    pub fn route(&self, mut branch: Branch) -> Vec<InputNo> {
        let mut route = Vec::new();
        while branch != ROOT {
            let (before, input) = self.links[branch - 1];
            route.push(input);
            branch = before;
        }
        route.reverse();
        route
    }
}
