//! Counts the inputs played against the budget, which a time limit can lower and a wait can raise.

use std::time::{Duration, Instant};

use crate::tuning::{CLOCK_PERIOD, LONGEST_CLOCK_STRIDE, TIME_TO_ESTIMATE, TIME_TO_PLAY};

/// Leaves room to add and double counts.
const MOST: usize = usize::MAX / 8;

/// A moment is a count of played inputs, and `until` is always one.
pub(crate) struct Budget {
    pub played: usize,
    /// The lower of the two below.
    limit: usize,
    granted: usize,
    /// What fits the time limit, at the pace so far.
    in_time: usize,
    /// What can still be borrowed.
    spare: usize,
    began: Instant,
    time_limit: Option<Duration>,
}

impl Budget {
    pub fn new(granted: usize, spare: usize, time_limit: Option<Duration>) -> Self {
        let (granted, began) = (granted.min(MOST), Instant::now());
        Self { played: 0, limit: granted, granted, in_time: MOST, spare, began, time_limit }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn left(&self) -> usize {
        self.left_before(MOST)
    }

    #[inline]
    pub fn left_before(&self, until: usize) -> usize {
        until.min(self.limit).saturating_sub(self.played)
    }

    #[inline]
    pub fn is_before(&self, until: usize) -> bool {
        self.played < until.min(self.limit)
    }

    /// Whether there is room for `inputs`, and then some.
    pub fn fits(&self, inputs: usize, until: usize) -> bool {
        inputs < self.left_before(until)
    }

    /// The moment at which to stop, to spend no more than `effort`.
    pub fn after(&self, effort: usize) -> usize {
        self.played + effort.min(self.left())
    }

    /// Raises the budget by up to `inputs`, and returns by how much.
    pub fn borrow(&mut self, inputs: usize) -> usize {
        let loan = inputs.min(self.spare);
        (self.granted, self.spare) = (self.granted + loan, self.spare - loan);
        self.limit = self.granted.min(self.in_time);
        loan
    }

    pub fn give_back(&mut self, inputs: usize) {
        (self.granted, self.spare) = (self.granted - inputs, self.spare + inputs);
        self.limit = self.granted.min(self.in_time);
    }

    pub fn is_cut_by_time(&self) -> bool {
        self.in_time < self.granted
    }

    /// Returns after how many inputs the clock should be read again.
    pub fn read_clock(&mut self) -> usize {
        let elapsed = self.began.elapsed();
        let pace = self.played as f64 / elapsed.as_secs_f64().max(f64::MIN_POSITIVE);
        // The first moments say little, and a search that ends in time must not depend on the clock.
        if let Some(time) = self.time_limit.filter(|time| elapsed >= *time / 100 * TIME_TO_ESTIMATE)
        {
            let time_left = (time / 100 * TIME_TO_PLAY).saturating_sub(elapsed);
            self.in_time = self.played.saturating_add((pace * time_left.as_secs_f64()) as usize);
            self.limit = self.granted.min(self.in_time);
        }
        ((pace * CLOCK_PERIOD.as_secs_f64()) as usize).clamp(1, LONGEST_CLOCK_STRIDE)
    }
}

pub(crate) fn percent(share: usize, of: usize) -> usize {
    of / 100 * share + of % 100 * share / 100
}
