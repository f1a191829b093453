//! What the user asked for.

use std::sync::Arc;
use std::time::Duration;

use crate::input_names::InputNames;
use crate::numbers::InputNo;
use crate::tuning::{DEFAULT_INPUT_LIMIT, DEFAULT_LONGEST_WAIT, DEFAULT_SNAPSHOT_MEMORY};

/// The options that are plain values.
#[derive(Debug, Clone)]
pub(crate) struct Settings {
    /// The names of the invariants, and of what must be reached.
    pub invariants: Vec<String>,
    pub goals: Vec<String>,
    pub budget: Option<usize>,
    pub time_limit: Option<Duration>,
    pub input_limit: Duration,
    pub longest_wait: usize,
    pub snapshot_memory: usize,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            invariants: Vec::new(),
            goals: Vec::new(),
            budget: None,
            time_limit: None,
            input_limit: DEFAULT_INPUT_LIMIT,
            longest_wait: DEFAULT_LONGEST_WAIT,
            snapshot_memory: DEFAULT_SNAPSHOT_MEMORY,
            seed: 0,
        }
    }
}

pub(crate) struct Rules {
    pub settings: Settings,
    pub machine: &'static str,
    pub names: Arc<InputNames>,
    /// How many inputs there are to choose from.
    pub choices: InputNo,
    /// How many measures of progress there are.
    pub measures: usize,
    pub has_home: bool,
    pub has_weights: bool,
    pub has_picture: bool,
    pub has_fingerprint: bool,
    pub has_snapshots: bool,
    /// Whether the user gave the inputs, which may then have a weight of zero.
    pub is_recorded: bool,
}
