//! The wording of a report, which the text and the page both lay out.

use crate::quote::{Plain, counted};
use crate::report::facts::{Facts, Task};
use crate::search::outcome::{Check, Concern, Failure, Fault, Warning};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Error,
    Warning,
    /// It does not keep a report from being clean.
    Note,
}

/// Whatever is the user's in it is escaped for a terminal already.
pub(super) struct Remark {
    pub level: Level,
    pub headline: String,
    /// Whole lines, each after a line break.
    pub quote: String,
    pub items: Vec<String>,
    /// Such as "help", and its text.
    pub notes: Vec<(&'static str, String)>,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }

    fn remark(self, headline: impl Into<String>) -> Remark {
        Remark {
            level: self,
            headline: headline.into(),
            quote: String::new(),
            items: Vec::new(),
            notes: Vec::new(),
        }
    }
}

impl Remark {
    fn with(mut self, label: &'static str, note: impl Into<String>) -> Self {
        self.notes.push((label, note.into()));
        self
    }

    fn quoting(self, quote: &impl ToString) -> Self {
        Self { quote: quote.to_string(), ..self }
    }
}

impl Facts {
    pub(super) fn remark_on(&self, fault: &Fault) -> Remark {
        let (state, error) =
            (self.quoted(fault.state), |headline: String| Level::Error.remark(headline));
        let mut remark = match &fault.failure {
            Failure::Crash(crash) => {
                let thread = if crash.worker.is_some() { ", on a worker thread" } else { "" };
                error(format!("the game panicked in {state}{thread}")).quoting(crash.cause())
            }
            Failure::Check(check, panic) => {
                let subject = match check {
                    Check::Invariant(it) => {
                        format!("the invariant \"{}\"", Plain(&self.rules.settings.invariants[*it]))
                    }
                    Check::Picture => format!("the picture of {state}"),
                };
                match (check, panic) {
                    (_, None) => error(format!("{subject} does not hold")),
                    (Check::Picture, Some(panic)) => {
                        error(format!("{subject} panicked")).quoting(panic)
                    }
                    (_, Some(panic)) => {
                        error(format!("{subject} panicked, not the game")).quoting(panic)
                    }
                }
            }
            &Failure::Trap { is_proved, has_dead_end } => self.trap(fault, is_proved, has_dead_end),
        };
        if fault.is_flaky {
            remark = remark.with("note", "this did not happen again when the inputs were replayed");
        } else if !fault.is_minimal && self.task != Task::Replay {
            remark =
                remark.with("note", "the budget ran out while these inputs were being shortened");
        }
        match self.rules.names.replay_call(&fault.route) {
            _ if self.task == Task::Replay => remark,
            Some(call) => remark.with("to test it", call),
            None => remark.with("to test it", "give the finding's `inputs()` to `replay`"),
        }
    }

    fn trap(&self, fault: &Fault, is_proved: bool, has_dead_end: bool) -> Remark {
        let (name, homes) = (self.quoted(fault.state), self.homes());
        let state = &self.chart.states[fault.state.unwrap_or_default()];
        let mut remark = Level::Error.remark(match (is_proved, state.is_home) {
            (true, false) => format!("{name} is a trap: there is no way home to {homes}"),
            (true, true) => {
                format!("{name} is a trap: it is home, but can never take one of its edges again")
            }
            (false, false) => format!("{name} looks like a trap: no way home to {homes} was found"),
            (false, true) => {
                format!("{name} looks like a trap: it is home, but took none of its edges again")
            }
        });
        if is_proved {
            remark = remark
                .with("note", "proved: every input was tried in every situation that can follow");
        } else {
            let wait = self.rules.settings.longest_wait;
            let help = match self.rules.has_fingerprint {
                true => "to prove it, take what grows without end out of the fingerprint",
                false => "a `fingerprint` can prove it",
            };
            remark = remark
                .with(
                    "note",
                    format!(
                        "not proved: it outlasted random play, and each input held {wait} times"
                    ),
                )
                .with("help", format!("{help}; if a cutscene lasts longer, raise `longest_wait`"));
        }
        if has_dead_end {
            remark = remark.with("note", "finishing or resetting the stack is no way home");
        }
        if !state.is_home && (has_dead_end || !state.was_left) {
            remark = remark.with("help", format!("if {name} is an ending, name it with `home`"));
        }
        remark
    }

    /// It comes first, since it explains the findings.
    pub(super) fn unreached_home(&self) -> Option<Remark> {
        let is_reached = self.chart.states.iter().any(|state| state.is_home && state.is_reached);
        (self.task == Task::Explore && self.rules.has_home && !is_reached).then(|| {
            let remark =
                Level::Warning.remark(format!("the home {} was never reached", self.homes()));
            remark.with(
                "help",
                "check that `home` names the right state, and that the inputs can lead there",
            )
        })
    }

    /// All that follows the findings.
    pub(super) fn remarks(&self) -> Vec<Remark> {
        let mut remarks = if self.task == Task::Explore { self.gaps() } else { Vec::new() };
        remarks.extend(self.outcome.warnings.iter().map(|warning| self.warning(warning)));
        if self.outcome.faults.iter().any(Fault::is_trap) {
            let remark = Level::Note.remark("a trap assumes that the game reads no clock");
            remarks.push(
                remark
                    .with("help", "if time lets the player out, make it an input, such as a tick"),
            );
        }
        remarks
    }

    pub(super) fn is_clean(&self) -> bool {
        self.outcome.faults.is_empty()
            && self
                .unreached_home()
                .into_iter()
                .chain(self.remarks())
                .all(|it| it.level == Level::Note)
    }

    fn gaps(&self) -> Vec<Remark> {
        let (chart, more) =
            (&self.chart, if self.outcome.is_exhaustive { "" } else { "raise the budget, " });
        let gap = |noun, [one, many]: [&str; 2], items: Vec<String>, help: String| {
            let verb = if items.len() == 1 { one } else { many };
            let remark = Level::Error
                .remark(format!("{} {verb}", counted(items.len(), noun)))
                .with("help", help);
            (!items.is_empty()).then_some(Remark { items, ..remark })
        };
        let gaps = [
            gap(
                "edge",
                ["was never taken", "were never taken"],
                chart.missed_edges().map(|edge| chart.edge_name(edge)).collect(),
                format!("add the input that takes it, {more}remove the edge, or `excuse_edge` it"),
            ),
            gap(
                "state",
                ["was never reached", "were never reached"],
                chart.unreached().map(|state| chart.name(state)).collect(),
                format!("add the input that leads there, {more}or `excuse` it"),
            ),
            gap(
                "state",
                ["never returned its result", "never returned their results"],
                chart.unreturned().map(|state| chart.name(state)).collect(),
                format!("add the input that answers, {more}or `excuse` it"),
            ),
        ];
        let goals =
            self.rules.settings.goals.iter().zip(&self.outcome.goals).map(|(name, route)| {
                match route {
                    Some(route) => {
                        let headline = format!(
                            "\"{}\" was reached after {}",
                            Plain(name),
                            counted(route.len(), "input")
                        );
                        Level::Note.remark(headline).with("inputs", self.rules.names.list(route))
                    }
                    None if self.outcome.is_exhaustive => {
                        Level::Error.remark(format!("\"{}\" cannot be reached", Plain(name)))
                    }
                    None => {
                        let remark =
                            Level::Error.remark(format!("\"{}\" was never reached", Plain(name)));
                        remark.with(
                            "help",
                            "raise the budget, or lead the way with `weight` and `progress`",
                        )
                    }
                }
            });
        gaps.into_iter().flatten().chain(goals).collect()
    }

    fn warning(&self, Warning { concern, route }: &Warning) -> Remark {
        let warn = |headline: String| {
            Level::Warning.remark(headline).with("inputs", self.rules.names.list(route))
        };
        let coarse = "the fingerprint leaves out something that decides what an input does";
        match concern {
            Concern::MaybeTrap(state) => {
                let (state, wait) = (self.quoted(Some(*state)), self.rules.settings.longest_wait);
                let limit = if self.outcome.is_cut_by_time { "time limit" } else { "budget" };
                warn(format!(
                    "no way home was found from {state}, but too little was tried to tell"
                ))
                .with("note", format!("to rule out a cutscene, each input is held {wait} times"))
                .with("help", format!("raise the {limit}, or lower `longest_wait`"))
            }
            Concern::FalseProof(state) => {
                let state = self.quoted(Some(*state));
                warn(format!("by the fingerprint {state} is a trap, and yet there is a way out"))
                    .with("help", coarse)
            }
            Concern::NotExhaustive => warn(
                "by the fingerprint everything had been seen, and yet play came to something new"
                    .to_owned(),
            )
            .with("help", coarse),
            Concern::WentElsewhere { first, then } => {
                let remark = warn("the game is not deterministic: a replay went elsewhere".to_owned())
                    .with("first", first)
                    .with("then", then)
                    .with("help", "seed random numbers in `start`, and look for clocks, statics, files and hash order, as of a `HashMap`");
                match self.rules.has_snapshots {
                    true => remark.with("help", "a snapshot must hold everything, and must not share an `Rc` with its original"),
                    false => remark,
                }
            }
        }
    }

    pub(super) fn summary(&self) -> String {
        let (outcome, edges) = (&self.outcome, &self.chart.edges);
        let seen = match outcome.situations.map(|count| counted(count, "situation")) {
            Some(seen) if outcome.is_exhaustive => format!("exhaustive with {seen}"),
            Some(seen) => format!("not exhaustive after {seen}"),
            None => "not exhaustive".to_owned(),
        };
        format!(
            "explored `{}`: {}, {} of {} taken, {} played, seed {}, {seen}{}",
            self.rules.machine,
            counted(outcome.faults.len(), "finding"),
            edges.iter().filter(|edge| edge.is_taken).count(),
            counted(edges.len(), "edge"),
            counted(outcome.played, "input"),
            self.rules.settings.seed,
            if outcome.is_cut_by_time { ", stopped at the time limit" } else { "" },
        )
    }

    fn homes(&self) -> String {
        self.chart
            .homes
            .iter()
            .map(|home| format!("`{}`", Plain(home)))
            .collect::<Vec<_>>()
            .join(" or ")
    }
}
