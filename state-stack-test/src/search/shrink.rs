//! Shortens a route while it still shows the same thing.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::numbers::InputNo;
use crate::search::budget::Budget;
use crate::search::rules::Rules;
use crate::search::session::Session;
use crate::tuning::{LONGEST_SWAP, MAX_EXTRA, MAX_KINDS, SHORTEST_CHUNK};

#[derive(PartialEq)]
pub(crate) enum Verdict {
    /// After this many inputs.
    ShowsAfter(usize),
    Lost,
}

/// Whatever plays a candidate.
pub(crate) trait Player {
    fn budget(&self) -> &Budget;
    fn rules(&self) -> &Rules;
}

impl Player for Session<'_> {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn rules(&self) -> &Rules {
        self.rules
    }
}

/// Returns the shortest route found, and whether no run of inputs can be left out of it.
pub(crate) fn shrink<P: Player>(
    player: &mut P,
    route: &[InputNo],
    until: usize,
    test: impl FnMut(&mut P, &[InputNo]) -> Verdict,
) -> (Vec<InputNo>, bool) {
    let mut shrinker = Shrinker { player, test, until, best: route.to_vec(), is_spent: false };
    shrinker.drop_kinds();
    shrinker.drop_chunks();
    loop {
        while shrinker.drop_runs() {}
        if shrinker.is_spent {
            return (shrinker.best, false);
        }
        if !(shrinker.swap_runs() || shrinker.drop_pairs()) {
            return (shrinker.best, true);
        }
    }
}

struct Shrinker<'p, P, F> {
    player: &'p mut P,
    test: F,
    until: usize,
    best: Vec<InputNo>,
    is_spent: bool,
}

/// Each pass returns whether it found a shorter route.
impl<P: Player, F: FnMut(&mut P, &[InputNo]) -> Verdict> Shrinker<'_, P, F> {
    /// Some inputs have no part in it at all.
    fn drop_kinds(&mut self) {
        let names = Arc::clone(&self.player.rules().names);
        let kinds: BTreeSet<_> = self.best.iter().map(|input| names.twin(*input)).collect();
        for kind in kinds.into_iter().take(MAX_KINDS) {
            let rest: Vec<_> =
                self.best.iter().copied().filter(|input| names.twin(*input) != kind).collect();
            if rest.len() < self.best.len() {
                self.try_splice(0, self.best.len(), &rest);
            }
        }
    }

    /// Takes most of a long walk away in a few replays.
    fn drop_chunks(&mut self) {
        let mut length = self.best.len() / 2;
        while length >= SHORTEST_CHUNK {
            let mut start = 0;
            while start + length <= self.best.len() && !self.is_spent {
                if !self.try_splice(start, length, &[]) {
                    start += length;
                }
            }
            length = (length * 2 / 3).min(self.best.len() / 2);
        }
    }

    fn drop_runs(&mut self) -> bool {
        let before = self.best.len();
        let mut length = 1;
        while length <= self.best.len() && !self.is_spent {
            let mut start = 0;
            while start + length <= self.best.len() && !self.is_spent {
                // Among repeated inputs, the run one further on leaves the same route.
                let is_repeat = self.best.get(start + length) == Some(&self.best[start]);
                if is_repeat || !self.try_splice(start, length, &[]) {
                    start += 1;
                }
            }
            length += 1;
        }
        self.best.len() < before
    }

    /// One `Up` may do for two `Down`s.
    fn swap_runs(&mut self) -> bool {
        let choices = self.player.rules().choices;
        if !self.can_spare(self.best.len() * (LONGEST_SWAP - 1) * choices as usize) {
            return false;
        }
        for length in 2..=self.best.len().min(LONGEST_SWAP) {
            for start in 0..=self.best.len() - length {
                for input in 0..choices {
                    if self.try_splice(start, length, &[input]) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// An input may be needed only to undo an earlier one.
    fn drop_pairs(&mut self) -> bool {
        if !self.can_spare(self.best.len() * self.best.len() / 2) {
            return false;
        }
        for last in 2..self.best.len() {
            for first in 0..last - 1 {
                let between = self.best[first + 1..last].to_vec();
                if self.try_splice(first, last + 1 - first, &between) {
                    return true;
                }
            }
        }
        false
    }

    fn can_spare(&self, replays: usize) -> bool {
        let left = self.player.budget().left_before(self.until);
        replays.saturating_mul(self.best.len()) <= MAX_EXTRA.min(left / 4)
    }

    fn try_splice(&mut self, start: usize, length: usize, with: &[InputNo]) -> bool {
        self.is_spent |=
            self.best.len() - length + with.len() > self.player.budget().left_before(self.until);
        if self.is_spent {
            return false;
        }
        let mut candidate = [&self.best[..start], with, &self.best[start + length..]].concat();
        let Verdict::ShowsAfter(inputs) = (self.test)(self.player, &candidate) else {
            return false;
        };
        candidate.truncate(inputs);
        self.best = candidate;
        true
    }
}
