//! Shortens a route while it still shows the same thing.

use std::collections::BTreeSet;

use super::session::Session;
use crate::game::Input;
use crate::misuse::Fallible;

const MAX_KINDS: usize = 16;
const LONGEST_SWAP: usize = 4;
/// The most inputs for a pass that goes beyond what a finding promises.
const MAX_EXTRA: usize = 30_000;

#[derive(PartialEq)]
pub(super) enum Verdict {
    /// After this many inputs.
    ShowsAfter(usize),
    Lost,
}

/// Whatever plays a candidate.
pub(super) trait Player {
    fn played(&self) -> usize;
    fn choices(&self) -> Input;
}

impl Player for Session<'_> {
    fn played(&self) -> usize {
        self.played
    }

    fn choices(&self) -> Input {
        self.rules.choices
    }
}

/// Returns the shortest route found, and whether no run of inputs can be left out of it.
pub(super) fn shrink<P: Player>(
    player: &mut P,
    route: &[Input],
    until: usize,
    test: impl FnMut(&mut P, &[Input]) -> Fallible<Verdict>,
) -> Fallible<(Vec<Input>, bool)> {
    let mut shrinker = Shrinker { player, test, until, best: route.to_vec(), is_spent: false };
    shrinker.drop_kinds()?;
    shrinker.drop_chunks()?;
    loop {
        while shrinker.drop_runs()? {}
        if shrinker.is_spent {
            return Ok((shrinker.best, false));
        }
        if !(shrinker.swap_runs()? || shrinker.drop_pairs()?) {
            return Ok((shrinker.best, true));
        }
    }
}

struct Shrinker<'p, P, F> {
    player: &'p mut P,
    test: F,
    until: usize,
    best: Vec<Input>,
    is_spent: bool,
}

/// Each pass returns whether it found a shorter route.
impl<P: Player, F: FnMut(&mut P, &[Input]) -> Fallible<Verdict>> Shrinker<'_, P, F> {
    /// Some inputs have no part in it at all.
    fn drop_kinds(&mut self) -> Fallible {
        let kinds: BTreeSet<_> = self.best.iter().copied().collect();
        for kind in kinds.into_iter().take(MAX_KINDS) {
            let rest: Vec<_> = self.best.iter().copied().filter(|input| *input != kind).collect();
            if rest.len() < self.best.len() {
                self.try_splice(0, self.best.len(), &rest)?;
            }
        }
        Ok(())
    }

    /// Takes most of a long walk away in a few replays.
    fn drop_chunks(&mut self) -> Fallible {
        let mut length = self.best.len() / 2;
        while length > 4 {
            let mut start = 0;
            while start + length <= self.best.len() && !self.is_spent {
                if !self.try_splice(start, length, &[])? {
                    start += length;
                }
            }
            length = (length * 2 / 3).min(self.best.len() / 2);
        }
        Ok(())
    }

    fn drop_runs(&mut self) -> Fallible<bool> {
        let before = self.best.len();
        let mut length = 1;
        while length <= self.best.len() && !self.is_spent {
            let mut start = 0;
            while start + length <= self.best.len() && !self.is_spent {
                // Among repeated inputs, the run one further on leaves the same route.
                let is_repeat = self.best.get(start + length) == Some(&self.best[start]);
                if is_repeat || !self.try_splice(start, length, &[])? {
                    start += 1;
                }
            }
            length += 1;
        }
        Ok(self.best.len() < before)
    }

    /// One `Up` may do for two `Down`s.
    fn swap_runs(&mut self) -> Fallible<bool> {
        let choices = self.player.choices();
        if !self.can_spare(self.best.len() * (LONGEST_SWAP - 1) * choices as usize) {
            return Ok(false);
        }
        for length in 2..=self.best.len().min(LONGEST_SWAP) {
            for start in 0..=self.best.len() - length {
                for input in 0..choices {
                    if self.try_splice(start, length, &[input])? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// An input may be needed only to undo an earlier one.
    fn drop_pairs(&mut self) -> Fallible<bool> {
        if !self.can_spare(self.best.len() * self.best.len() / 2) {
            return Ok(false);
        }
        for last in 2..self.best.len() {
            for first in 0..last - 1 {
                let between = self.best[first + 1..last].to_vec();
                if self.try_splice(first, last + 1 - first, &between)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn can_spare(&self, replays: usize) -> bool {
        let left = self.until.saturating_sub(self.player.played());
        replays.saturating_mul(self.best.len()) <= MAX_EXTRA.min(left / 4)
    }

    fn try_splice(&mut self, start: usize, length: usize, with: &[Input]) -> Fallible<bool> {
        self.is_spent |= self.player.played() + self.best.len() - length + with.len() > self.until;
        if self.is_spent {
            return Ok(false);
        }
        let mut candidate = [&self.best[..start], with, &self.best[start + length..]].concat();
        let Verdict::ShowsAfter(inputs) = (self.test)(self.player, &candidate)? else {
            return Ok(false);
        };
        candidate.truncate(inputs);
        self.best = candidate;
        Ok(true)
    }
}
