//! What a breadth-first search has seen, and the traps that this proves.

use std::collections::BTreeSet;

use crate::numbers::StateNo;
use crate::route_tree::Branch;

#[derive(Clone, Copy)]
pub(crate) struct Situation {
    /// Its shortest route, and the length of that.
    pub branch: Branch,
    pub distance: usize,
    pub top: Option<StateNo>,
    pub height: usize,
    pub is_too_deep: bool,
    /// Whether it is known to get home, or to a panic, which is a finding of its own and may hide the way out.
    pub is_safe: bool,
    /// Whether an input finishes or resets the stack.
    pub has_dead_end: bool,
}

pub(crate) struct ProvedTrap {
    pub state: StateNo,
    pub branch: Branch,
    pub has_dead_end: bool,
}

#[derive(Default)]
pub(crate) struct Situations {
    /// The nearest to the root first.
    pub all: Vec<Situation>,
    /// Every input has been tried in this many of them.
    pub expanded: usize,
    /// From and to, for the situations that are not safe. No dead end is among them.
    pub moves: Vec<(usize, usize)>,
}

impl Situations {
    pub fn is_complete(&self) -> bool {
        self.expanded > 0
            && self.expanded == self.all.len()
            && !self.all.iter().any(|it| it.is_too_deep)
    }

    /// Whether the root is known to have a way home.
    pub fn has_a_way_out(&self) -> bool {
        self.leading_to(&Links::backwards(&self.moves), |_, it| it.is_safe).first() == Some(&true)
    }

    /// The nearest trapped situation for each state that is to blame.
    pub fn traps(&self) -> Vec<ProvedTrap> {
        let backwards = Links::backwards(&self.moves);
        // What has not been seen to its end may have a way home, and a finished stack is no trap.
        let is_free = self.leading_to(&backwards, |position, it| {
            it.is_safe || it.is_too_deep || position >= self.expanded || it.top.is_none()
        });
        let has_dead_end = self.leading_to(&backwards, |_, it| it.has_dead_end);
        let mut blamed = self.blamed(&backwards, &is_free);
        let trapped = self.all.iter().enumerate().filter(|(position, _)| !is_free[*position]);
        let traps = trapped.filter_map(|(position, it)| {
            let state = blamed.take(&it.top?)?;
            Some(ProvedTrap { state, branch: it.branch, has_dead_end: has_dead_end[position] })
        });
        traps.collect()
    }

    /// Play in a trap comes down to situations that all lead to each other, and to nothing else. The
    /// lowest state among those cannot be left: the others are opened over it.
    fn blamed(&self, backwards: &Links, is_free: &[bool]) -> BTreeSet<StateNo> {
        // No candidate leads to an earlier one, so the last lies in such a group. So does each
        // before it that leads to no later one.
        let mut is_covered = is_free.to_vec();
        let candidates =
            (0..self.all.len()).filter(|it| !backwards.spread(*it, &mut is_covered).is_empty());
        let candidates: Vec<_> = candidates.collect();

        let forwards = Links::new(self.moves.clone());
        let (mut is_covered, mut is_grouped) = (is_free.to_vec(), is_free.to_vec());
        let groups = candidates
            .into_iter()
            .rev()
            .filter(|it| !backwards.spread(*it, &mut is_covered).is_empty());
        let lowest = |member| {
            let group = forwards.spread(member, &mut is_grouped);
            group.into_iter().map(|it| (self.all[it].height, self.all[it].top)).min()?.1
        };
        groups.filter_map(lowest).collect()
    }

    fn leading_to(
        &self,
        backwards: &Links,
        is_target: impl Fn(usize, &Situation) -> bool,
    ) -> Vec<bool> {
        let mut leads_there = vec![false; self.all.len()];
        for (position, _) in
            self.all.iter().enumerate().filter(|(position, it)| is_target(*position, it))
        {
            backwards.spread(position, &mut leads_there);
        }
        leads_there
    }
}

/// Pairs of situations, in order.
struct Links(Vec<(usize, usize)>);

impl Links {
    fn new(mut pairs: Vec<(usize, usize)>) -> Self {
        pairs.sort_unstable();
        Self(pairs)
    }

    fn backwards(moves: &[(usize, usize)]) -> Self {
        Self::new(moves.iter().map(|(from, to)| (*to, *from)).collect())
    }

    /// Marks `start` and all that links lead to from there, and returns those that were not marked yet.
    fn spread(&self, start: usize, is_marked: &mut [bool]) -> Vec<usize> {
        let mut mark = |it: &usize| !std::mem::replace(&mut is_marked[*it], true);
        let (mut marked, mut next): (Vec<_>, _) =
            (Some(start).filter(&mut mark).into_iter().collect(), 0);
        while let Some(from) = marked.get(next).copied() {
            let links = &self.0[self.0.partition_point(|link| link.0 < from)..];
            marked.extend(
                links.iter().take_while(|link| link.0 == from).map(|link| link.1).filter(&mut mark),
            );
            next += 1;
        }
        marked
    }
}
