//! Every number that was chosen and not derived. Lengths and efforts count inputs.
//!
//! After a change, run the explorer's benchmark: it has two games, and both must gain or stay level.

use std::time::Duration;

// Defaults and limits. The manual states these.

pub const DEFAULT_BUDGET: usize = 1_000_000;
/// What the default budget may grow by, to sit out the waits of suspected traps.
pub const SPARE_FOR_WAITS: usize = 10_000_000;
/// Three minutes at 60 frames a second, and a little more.
pub const DEFAULT_LONGEST_WAIT: usize = 12_000;
pub const DEFAULT_INPUT_LIMIT: Duration = Duration::from_secs(60);
pub const DEFAULT_SNAPSHOT_MEMORY: usize = 1 << 30;
pub const MAX_INPUTS: usize = 10_000;
/// Breadth-first, a step costs time in proportion to the depth, and a `heap` stack may grow for ever.
pub const MAX_DEPTH: usize = 1_000;
/// The most findings for one place in the code and one state.
pub const MAX_MESSAGES: usize = 8;
/// The time that a layout takes grows with the cube of this.
#[cfg(feature = "html")]
pub const MAX_DRAWN_STATES: usize = 1_000;
/// A film has pictures for this many of its last steps.
pub const MAX_PICTURES: usize = 5_000;

// The shares of the budget, in percent.

/// The rest is for guided play, which gets further if there is too much to see.
pub const FOR_BREADTH_FIRST: usize = 75;
/// Kept to the end for shortening routes.
pub const FOR_ROUTES: usize = 10;
/// Kept instead while a finding is not as short as it might be.
pub const FOR_LONG_FINDINGS: usize = 20;
/// With a bare map every screen looks like a trap, so none is sought at first.
pub const BEFORE_SEEKING_TRAPS: usize = 5;
/// Of what is left each time: for seeking suspects, and then for judging them. One may hide another.
pub const TRAP_ROUNDS: [(usize, usize); 2] = [(40, 65), (60, 100)];
/// Of the inputs played so far. Hard screens must not starve the rest of the search.
pub const FOR_SUSPECTS: usize = 15;
/// Of the inputs played so far, for shortening findings as they come.
pub const FOR_EARLY_SHRINKING: usize = 10;
/// Of the inputs played so far, for going on from milestones.
pub const FOR_MILESTONES: usize = 75;
/// Of a time limit: when it starts to bound the budget, and when play should end.
pub const TIME_TO_ESTIMATE: u32 = 5;
pub const TIME_TO_PLAY: u32 = 90;

// The map.

/// Shapes and breadcrumbs hold this many states from the top, since a `heap` stack has no bound.
pub const TOP_STATES: usize = 16;
/// Beyond this, depths count as one shape up to the next power of two.
pub const EXACT_DEPTH: usize = 32;
/// Recursion can make any number of shapes. Those beyond this share one place for each top state.
pub const MAX_PLACES: usize = 2_048;
pub const MAX_WAYS: usize = 12;
pub const MAX_WORD: usize = 6;
/// A word that works in many screens is played more often, up to this many times.
pub const MAX_COPIES: usize = 4;
/// The steps that measuring distances may take, beyond two for each input played.
pub const FREE_MEASURING: usize = 100_000;

// Walks.

/// The shares of a state's inputs.
pub const ROAM_SHARE: usize = 2;
pub const TOUR_SHARE: usize = 4;
pub const DRILL_SHARE: usize = 4;
pub const MASH_SHARE: usize = 3;
/// Only if the user has given weights.
pub const WEIGHTED_SHARE: usize = 26;
pub const SHORTEST_ROAM: usize = 8;
pub const SHORTEST_MASH: usize = 30;
pub const SHORTEST_DRILL: usize = 80;
pub const SHORTEST_WEIGHTED: usize = 500;
pub const TOUR_PER_STATE: usize = 8;
pub const AFTER_A_DRILL: usize = 6;
/// The inputs that a state may spend on its new places before they have to wait.
pub const EAGER_PROBING: usize = 3_000;
/// After this many inputs a state's drills mostly repeat themselves, so they get a smaller share.
pub const FRESH_DRILLING: usize = 4_000;
/// How much more a state is tried while it has an untaken edge, or has never been left.
pub const FAVOUR: usize = 4;
/// A tour that has been in one place for longer than this is stuck.
pub const LONGEST_STOP: usize = 100;
/// The longest loop that is played again.
pub const MAX_LOOP: usize = 24;
/// Travel is given up after this many hops that led elsewhere.
pub const MAX_SURPRISES: usize = 4;
/// One walk in this many also plays the inputs that have only ever ended the game.
pub const RECKLESS_WALKS: usize = 4;
/// How often an unwanted input is drawn again.
pub const REDRAWS: usize = 16;
/// The most inputs for which one guess at how to sit out a screen is kept up.
pub const STINT: usize = 64;
/// A long attempt to get home changes its style this often, since any one style may never get out.
pub const STEADY_PACE: usize = 32;
/// It waits and roams in turns of this length.
pub const LONG_TURN: usize = 8 * STINT;

// Milestones.

pub const MAX_MILESTONES: usize = 1 << 20;
pub const SHORTEST_ADVANCE: usize = 50;
/// The least seen of this many milestones is chosen.
pub const MILESTONES_DRAWN: usize = 16;
/// Going on from a milestone counts as passing it this many times.
pub const COST_OF_CHOOSING: usize = 4;
/// A weighted input is pressed up to this many times in a row.
pub const LONGEST_STRIDE: usize = 4;

// Traps.

/// With fewer inputs than this, a failure to get home is only a warning.
pub const LEAST_EFFORT: usize = 1_000;
pub const SHORTEST_ATTEMPT: usize = 12;
pub const QUICK_ATTEMPTS: usize = 4;
/// Beyond this, more short attempts gain less than a longer long one.
pub const MOST_FOR_SHORT_ATTEMPTS: usize = 25_000;
/// Long attempts that all come to a dead end are given up after this many.
pub const MAX_LONG_ATTEMPTS: usize = 100;
pub const KEPT_ESCAPES: usize = 4;
pub const FIRST_PATIENCE: usize = 100;
pub const MOST_FOR_LUCK: usize = 200;
/// Many walks end at home, and one in this many checks that it can be left.
pub const WALKS_PER_HOME_CHECK: usize = 4;
pub const RETESTS: usize = 4;
/// What one suspect may cost before it is judged, beyond the inputs played so far.
pub const MOST_FOR_EXAMINING: usize = 125_000;
/// The effort of checking a proof, which only a fingerprint that leaves something out can fail.
pub const PROOF_CHECK: usize = 5_000;
/// The walk that shows which state a trap comes down to.
pub const SETTLING: usize = 200;
/// An input that moves the stack after doing nothing this many times is a tick.
pub const SHORTEST_WAIT: usize = 8;
/// Once a tick has ended a wait, the attempt goes on for this many more waits.
pub const WAITS_IN_A_ROW: usize = 4;
/// Inputs with one of these in their name are held first.
pub const TICK_NAMES: [&str; 5] = ["tick", "frame", "update", "wait", "time"];
/// For `replay` and `shrink`, on top of the waits.
pub const LEAST_REPLAY_BUDGET: usize = 10_000;
pub const REPLAYS_OF_A_SESSION: usize = 300;

// Shrinking.

/// What findings may spend as they come, whatever has been played.
pub const FREE_SHRINKING: usize = 40_000;
pub const MAX_KINDS: usize = 16;
pub const SHORTEST_CHUNK: usize = 5;
pub const LONGEST_SWAP: usize = 4;
/// The most inputs for a pass that goes beyond what a finding promises.
pub const MAX_EXTRA: usize = 30_000;

// Bookkeeping.

pub const MAX_SNAPSHOTS: usize = 1 << 16;
/// Memory is measured again once there are this many percent more snapshots.
pub const GROWTH_BETWEEN_MEASURES: usize = 3;
pub const MAX_SIGHTINGS: usize = 100_000;
/// How many panics are remembered, of this thread and of others.
pub const KEPT_PANICS: usize = 8;
/// The watchdog looks this many times within the limit for an input.
pub const LOOKS_PER_LIMIT: u32 = 8;
/// The clock is read about this often, and after no more inputs than the stride.
pub const CLOCK_PERIOD: Duration = Duration::from_millis(2);
pub const LONGEST_CLOCK_STRIDE: usize = 64;

/// How many moves are remembered, to see whether one leads elsewhere with the same fingerprint.
pub const MAX_SUCCESSORS: usize = 100_000;

// Output.

/// A run shorter than this shows no status line.
pub const QUIET: Duration = Duration::from_secs(1);
pub const REDRAW: Duration = Duration::from_millis(200);
/// A longer table or list loses its middle. The line to paste is always whole.
pub const MAX_ROWS: usize = 60;
pub const MAX_INPUT_WIDTH: usize = 40;
pub const SHORTEST_FOLDED_RUN: usize = 4;
/// In a graph with more edges, the layout is given only a tree of them.
#[cfg(feature = "html")]
pub const MAX_ROUTED_EDGES: usize = 40;
