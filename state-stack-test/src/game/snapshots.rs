//! Copies of a game, within a limit on their memory.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::tuning::{GROWTH_BETWEEN_MEASURES, MAX_SNAPSHOTS};
use crate::watch::hook::catch;

/// What a snapshot is of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Snapshot {
    Start,
    Place(usize),
    Milestone(usize),
    Situation(usize),
    Suspect,
}

/// The snapshots of a game `W`, without the type that they are saved as.
pub(crate) trait Store<W> {
    fn len(&self) -> usize;
    fn contains(&self, snapshot: Snapshot) -> bool;
    fn save(&mut self, snapshot: Snapshot, game: &W);
    fn restore(&mut self, snapshot: Snapshot) -> Option<W>;
    fn forget(&mut self, snapshot: Snapshot);
    fn clear(&mut self);
}

pub(crate) struct Copies<Save, Restore, Saved> {
    pub save: Save,
    pub restore: Restore,
    pub saved: HashMap<Snapshot, Saved, FixedState>,
}

impl<W, Save: FnMut(&W) -> Saved, Restore: FnMut(&Saved) -> W, Saved> Store<W>
    for Copies<Save, Restore, Saved>
{
    fn len(&self) -> usize {
        self.saved.len()
    }

    fn contains(&self, snapshot: Snapshot) -> bool {
        self.saved.contains_key(&snapshot)
    }

    fn save(&mut self, snapshot: Snapshot, game: &W) {
        abandon(self.saved.insert(snapshot, (self.save)(game)));
    }

    fn restore(&mut self, snapshot: Snapshot) -> Option<W> {
        self.saved.get(&snapshot).map(&mut self.restore)
    }

    fn forget(&mut self, snapshot: Snapshot) {
        abandon(self.saved.remove(&snapshot));
    }

    fn clear(&mut self) {
        std::mem::take(&mut self.saved).into_values().for_each(abandon);
    }
}

/// The search abandons games at any point, even halfway through a panic, which is not their fault.
pub(crate) fn abandon<G>(game: G) {
    _ = catch(|| drop(game));
}

/// How many snapshots fit. Nothing tells the size of a value, so it watches the process grow.
pub(crate) struct Room {
    memory: usize,
    memory_at_first: Option<usize>,
    next_measure: usize,
    most: usize,
}

impl Room {
    pub fn new(memory: usize) -> Self {
        Self { memory, memory_at_first: None, next_measure: 0, most: MAX_SNAPSHOTS }
    }

    pub fn has_space(&mut self, held: usize) -> bool {
        if (self.next_measure..self.most).contains(&held) {
            let now = memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem);
            let used = now.saturating_sub(*self.memory_at_first.get_or_insert(now));
            let more = 1 + held * GROWTH_BETWEEN_MEASURES / 100;
            self.next_measure = held + more;
            if used.saturating_add(used / held.max(1) * more) >= self.memory {
                self.most = held;
            }
        }
        held < self.most
    }
}
