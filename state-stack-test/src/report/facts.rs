//! All that a report is written from, without the user's types.

use crate::chart::Chart;
use crate::numbers::StateNo;
use crate::report::kind::FindingKind;
use crate::search::outcome::Outcome;
use crate::search::rules::Rules;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    Explore,
    Replay,
    Shrink,
}

pub(crate) struct Facts {
    pub task: Task,
    pub rules: Rules,
    pub chart: Chart,
    /// With its faults in the order of the report.
    pub outcome: Outcome,
}

impl Facts {
    pub fn new(task: Task, rules: Rules, chart: Chart, mut outcome: Outcome) -> Self {
        outcome.faults.sort_by_key(|fault| (FindingKind::of(&fault.failure), fault.route.len()));
        Self { task, rules, chart, outcome }
    }

    pub fn quoted(&self, state: Option<StateNo>) -> String {
        format!("`{}`", state.map_or("(finished)".to_owned(), |state| self.chart.name(state)))
    }
}
