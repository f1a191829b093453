//! Hands the user's game to the search, and its outcome to the report.

use std::fmt::Debug;
use std::sync::Arc;

use state_stack::Machine;

use crate::explorer::builder::Explorer;
use crate::game::live::LiveGame;
use crate::game::subject::Game;
use crate::input_names::InputNames;
use crate::misuse::Misuse;
use crate::numbers::InputNo;
use crate::report::facts::{Facts, Task};
use crate::report::finding::Finding;
use crate::report::verdict::Report;
use crate::search::rules::Rules;
use crate::search::tasks;
use crate::tuning::MAX_INPUTS;

impl<M: Machine, T, I: Clone + Debug, W> Explorer<'_, M, T, I, W> {
    /// Searches, until the budget or the time is spent.
    ///
    /// # Panics
    ///
    /// If there is nothing sound to search: no inputs or more than 10,000, a budget of zero, a
    /// `start` that panics or gives a finished stack, or a panic in a closure that steers the
    /// search. The game's own panics are findings.
    #[track_caller]
    pub fn run(&self) -> Report<M::Id, I> {
        Misuse::reported(|| self.perform(Task::Explore, Vec::new()))
    }

    /// Plays just these inputs, as a regression test. A report prints this call for each finding.
    ///
    /// # Panics
    ///
    /// With a report, if they panic, break an invariant or end in a trap. Also as [`run`](Self::run)
    /// does.
    #[track_caller]
    pub fn replay(&self, inputs: impl IntoIterator<Item = I>) {
        let report = Misuse::reported(|| self.perform(Task::Replay, inputs.into_iter().collect()));
        assert!(report.is_clean(), "{report}");
    }

    /// As [`replay`](Self::replay), with each input named by its position in the explorer's list.
    /// A report prints this for inputs that it cannot write as Rust.
    ///
    /// # Panics
    ///
    /// As `replay` does, and if the list is too short.
    ///
    /// ```should_panic
    #[doc = example_game!()]
    /// Explorer::new(start, Key::ALL, play).invariant("no debt", |_, game| game.gold >= 0).replay_positions([0, 0, 0]);
    /// ```
    #[track_caller]
    pub fn replay_positions(&self, positions: impl IntoIterator<Item = usize>) {
        let choices = self.inputs.len();
        let input = |position| {
            self.inputs
                .get(position)
                .unwrap_or_else(|| Misuse::NoSuchPosition { position, choices }.raise())
        };
        self.replay(Misuse::reported(|| {
            positions.into_iter().map(input).cloned().collect::<Vec<I>>()
        }));
    }

    /// Cuts a player's recorded session down to the inputs that its fault needs. `None` if the
    /// session does not panic, break an invariant or end in a trap.
    ///
    /// # Panics
    ///
    /// As [`run`](Self::run) does.
    ///
    /// ```
    #[doc = example_game!()]
    /// use Key::{Escape, Select};
    ///
    /// let explorer = Explorer::new(start, Key::ALL, play).invariant("no debt", |_, game| game.gold >= 0);
    /// let finding = explorer.shrink([Escape, Select, Select, Escape, Select, Select, Escape]);
    /// assert_eq!(finding.unwrap().inputs(), [Select; 3]);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn shrink(&self, inputs: impl IntoIterator<Item = I>) -> Option<Finding<I>> {
        Misuse::reported(|| self.perform(Task::Shrink, inputs.into_iter().collect()))
            .findings()
            .first()
            .cloned()
    }

    fn perform(&self, task: Task, recording: Vec<I>) -> Report<M::Id, I> {
        let choices = self.inputs.len();
        match (choices, self.settings.budget) {
            (0, _) => Misuse::NoInputs.raise(),
            _ if choices > MAX_INPUTS => Misuse::TooManyInputs.raise(),
            (_, Some(0)) => Misuse::NoBudget.raise(),
            _ => {}
        }
        // A recorded input need not be among the choices, so those are numbered after them.
        let inputs = [self.inputs.clone(), recording].concat();
        let recording: Vec<_> = (choices as InputNo..inputs.len() as InputNo).collect();
        let mut closures = self.closures.borrow_mut();
        let rules = Rules {
            settings: self.settings.clone(),
            machine: M::GRAPH.name(),
            names: Arc::new(InputNames::new(&inputs, choices)),
            choices: choices as InputNo,
            measures: closures.measures.len(),
            has_home: !self.named.homes.is_empty(),
            has_weights: closures.weight.is_some(),
            has_picture: closures.picture.is_some(),
            has_fingerprint: closures.situations.is_some(),
            has_snapshots: closures.store.is_some(),
            is_recorded: task != Task::Explore,
        };
        let mut game = LiveGame::<M, _, _, _>::new(
            &mut closures,
            &inputs,
            self.named.clone(),
            self.settings.snapshot_memory,
        );
        let outcome = match task {
            Task::Explore => tasks::explore(&mut game, &rules),
            Task::Replay => tasks::replay(&mut game, &rules, &recording),
            Task::Shrink => tasks::shrink(&mut game, &rules, &recording),
        };
        let chart = game.chart().clone();
        Report::new(M::GRAPH, Facts::new(task, rules, chart, outcome), &inputs)
    }
}
