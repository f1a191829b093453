//! What the search may ask of a game.

use std::cell::Ref;
use std::sync::atomic::AtomicUsize;

use crate::chart::Chart;
use crate::game::position::Position;
use crate::game::snapshots::Snapshot;
use crate::numbers::{InputNo, StateNo};

/// What an input has done for a player who wants to get home.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Onward,
    /// An ending is on top, or a home has taken one of its edges.
    Home,
    /// The stack is finished, or was reset to something other than a home.
    DeadEnd,
}

/// What to listen for, beyond the edges that are still missed. Listening slows every transition.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Attention {
    Coverage,
    /// Only then is [`Game::turn`] sure.
    Turns,
    /// Only then is [`Game::last_to_run`] known.
    RunningStates,
}

/// Whatever calls the user's code may panic.
pub(crate) trait Game {
    fn start(&mut self);
    /// Returns whether the stack has moved.
    fn play(&mut self, input: InputNo) -> bool;
    /// Counts each input in `begun` before it is played, and stops at a finished stack.
    fn play_all(&mut self, inputs: &[InputNo], begun: &AtomicUsize);

    fn holds(&mut self, invariant: usize) -> bool;
    fn meets(&mut self, goal: usize) -> bool;
    fn weigh(&mut self, inputs: &[InputNo], weights: &mut [u32]);
    /// The hash of each measure's value.
    fn measure_progress(&mut self, values: &mut [u64]);
    fn picture(&mut self) -> Option<String>;
    /// Numbers situations from zero, in the order in which they are first seen.
    fn situation(&mut self) -> usize;

    /// After a panic, this is still what it was before.
    fn position(&self) -> &Position;
    /// A hash of the states near the top, of the calls that they wait in, and of their nested stacks.
    fn shape(&self) -> u64;
    fn breadcrumb(&self) -> String;

    fn attend(&mut self, attention: Attention);
    /// Of the last input.
    fn turn(&self) -> Turn;
    fn last_to_run(&self) -> Option<StateNo>;
    fn chart(&self) -> Ref<'_, Chart>;

    /// Does nothing unless the user asked for snapshots, and there is room.
    fn save(&mut self, snapshot: Snapshot);
    /// Returns whether there was such a snapshot.
    fn restore(&mut self, snapshot: Snapshot) -> bool;
    fn forget(&mut self, snapshot: Snapshot);
}
