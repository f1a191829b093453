//! The values that `progress` has given, each with the shortest known route to it.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::numbers::InputNo;
use crate::route_tree::{Branch, ROOT, RouteTree};
use crate::tuning::MAX_MILESTONES;

pub(crate) struct Milestone {
    pub measure: usize,
    pub value: u64,
    branch: Branch,
    pub length: usize,
    /// How often play has come here or gone on from here.
    pub seen: usize,
}

#[derive(Default)]
pub(crate) struct Milestones {
    pub all: Vec<Milestone>,
    /// The numbers of each measure's milestones.
    pub by_measure: Vec<Vec<usize>>,
    numbers: HashMap<(usize, u64), usize, FixedState>,
    tree: RouteTree,

    /// How much of the route being played is in the tree, and where.
    stored: (usize, Branch),
    /// The value of each measure before the last input.
    before: Vec<Option<u64>>,
    /// The last milestone that this game was the first to come to.
    pub newest: Option<usize>,
    /// A hash of all values and the stack's shape after each input, to tell when play has gone in a circle.
    pub footprints: Vec<u64>,
}

impl Milestones {
    pub fn new(measures: usize) -> Self {
        Self {
            by_measure: vec![Vec::new(); measures],
            before: vec![None; measures],
            ..Self::default()
        }
    }

    pub fn route(&self, milestone: usize) -> Vec<InputNo> {
        self.tree.route(self.all[milestone].branch)
    }

    /// Another game is being played from now on.
    pub fn rewind(&mut self) {
        (self.stored, self.newest) = ((0, ROOT), None);
        self.before.fill(None);
        self.footprints.clear();
    }

    /// The game has just come here by this milestone's route.
    pub fn stand_at(&mut self, milestone: usize) {
        self.stored = (self.all[milestone].length, self.all[milestone].branch);
    }

    /// Returns a milestone whose route has become shorter, and whose snapshot is therefore stale.
    pub fn pass(&mut self, measure: usize, value: u64, route: &[InputNo]) -> Option<usize> {
        if self.before[measure].replace(value) == Some(value) {
            return None;
        }
        let Some(&number) = self.numbers.get(&(measure, value)) else {
            if self.all.len() < MAX_MILESTONES {
                let (number, branch) = (self.all.len(), self.store(route));
                self.all.push(Milestone { measure, value, branch, length: route.len(), seen: 0 });
                self.numbers.insert((measure, value), number);
                self.by_measure[measure].push(number);
                self.newest = Some(number);
            }
            return None;
        };
        self.all[number].seen += 1;
        (route.len() < self.all[number].length).then(|| {
            (self.all[number].branch, self.all[number].length) = (self.store(route), route.len());
            number
        })
    }

    fn store(&mut self, route: &[InputNo]) -> Branch {
        let (length, branch) = self.stored;
        self.stored = (route.len(), self.tree.extend(branch, &route[length..]));
        self.stored.1
    }
}
