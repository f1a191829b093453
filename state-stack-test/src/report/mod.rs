//! What a search found.

mod picture;
pub(crate) mod text;

use std::collections::BTreeSet;
use std::fmt::{self, Debug, Display};
use std::io::{self, Write};
use std::panic::Location;

use state_stack::{Edge, Graph};

use crate::game::{Input, State};
use crate::search::{Cause, Outcome, Rules};

/// What [`Explorer::run`](crate::Explorer::run) found. It displays like a compiler's errors.
///
/// ```
#[doc = example_game!()]
/// let report = Explorer::new(start, Key::ALL, play).run();
/// println!("{report}");
/// report.assert_clean();
/// ```
#[must_use = "a report fails no test until you call `assert_clean`"]
#[derive(Clone)]
pub struct Report<Id: 'static, I> {
    graph: Graph<Id>,
    findings: Vec<Finding<I>>,
    missed: Vec<Edge<Id>>,
    routes: Vec<Option<Vec<I>>>,
    is_exhaustive: bool,
    played: usize,
    text: String,
    warnings: String,
}

/// One thing that went wrong, with inputs that reproduce it. It displays as it does in the report.
///
/// ```
#[doc = example_game!()]
/// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
/// let finding = &report.findings()[0];
/// assert_eq!((finding.kind(), finding.inputs()), (FindingKind::Trap, &[Key::Select][..]));
/// ```
#[derive(Clone)]
pub struct Finding<I> {
    kind: FindingKind,
    inputs: Vec<I>,
    top: Option<State>,
    text: String,
}

/// What kind of thing a [`Finding`] is.
///
/// ```
#[doc = example_game!()]
/// let report = Explorer::new(start, Key::ALL, play).run();
/// assert!(report.findings().iter().all(|finding| finding.kind() != FindingKind::Panic));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// The last input panics. There is one finding for each place in the code.
    Panic,
    /// An invariant is false after the last input, or its check panics. One for each invariant.
    Invariant,
    /// There is no way home after the last input. One for each top state.
    Trap,
}

impl<I> Finding<I> {
    /// What went wrong.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert_eq!(report.findings()[0].kind(), FindingKind::Trap);
    /// ```
    #[must_use]
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// Inputs that reproduce it from `start`. No run of them can be left out, unless the budget ran
    /// out first, in which case the report says so.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert_eq!(report.findings()[0].inputs(), [Key::Select]);
    /// ```
    #[must_use]
    pub fn inputs(&self) -> &[I] {
        &self.inputs
    }
}

impl<Id: Copy + Ord + Display, I> Report<Id, I> {
    pub(crate) fn new(
        graph: Graph<Id>,
        rules: Rules,
        mut outcome: Outcome,
        missed: Vec<Edge<Id>>,
        inputs: &[I],
    ) -> Self
    where
        I: Clone + Debug,
    {
        outcome.faults.sort_by_key(|fault| (kind_of(&fault.cause), fault.route.len()));
        let values =
            |route: &[Input]| route.iter().map(|input| inputs[*input as usize].clone()).collect();
        let names: Vec<_> = inputs.iter().map(|input| format!("{input:?}")).collect();
        let writer = text::Writer::new(&rules, &outcome, &names, std::any::type_name::<I>());
        let findings = outcome.faults.iter().zip(1..).map(|(fault, number)| Finding {
            kind: kind_of(&fault.cause),
            inputs: values(&fault.route),
            top: fault.top,
            text: writer.finding(number, fault),
        });
        let missed_names: Vec<_> = missed.iter().map(ToString::to_string).collect();
        Self {
            graph,
            findings: findings.collect(),
            text: writer.report(&missed_names, graph.edges().count()),
            warnings: writer.warnings(),
            missed,
            routes: outcome.routes.iter().map(|route| route.as_deref().map(values)).collect(),
            is_exhaustive: outcome.is_exhaustive,
            played: outcome.played,
        }
    }

    /// Panics first, then invariants, then traps, and the shortest first within each.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert_eq!(report.findings().len(), 1);
    /// ```
    #[must_use]
    pub fn findings(&self) -> &[Finding<I>] {
        &self.findings
    }

    /// The declared edges that were never taken.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Escape], play).run();
    /// assert_eq!(report.missed().next().unwrap().to_string(), "Field -push-> Shop");
    /// ```
    pub fn missed(&self) -> impl ExactSizeIterator<Item = Edge<Id>> + Clone {
        self.missed.iter().copied()
    }

    /// Inputs that bring `state` to the top, as short as a finding's. `None` if none did.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play).run();
    /// assert_eq!(report.route_to(ScreenId::Shop), Some(&[Key::Select][..]));
    /// ```
    #[must_use]
    pub fn route_to(&self, state: Id) -> Option<&[I]> {
        self.routes[self.graph.states().position(|it| it.id() == state)?].as_deref()
    }

    /// Whether every input was tried in every situation. It takes a fingerprint to know.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).budget(1_000);
    /// assert!(!explorer.run().is_exhaustive());
    /// assert!(explorer.fingerprint(|_, game| game.gold).run().is_exhaustive());
    /// ```
    #[must_use]
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// How many inputs were played, replays included. It is never more than the budget.
    ///
    /// ```
    #[doc = example_game!()]
    /// assert!(Explorer::new(start, Key::ALL, play).budget(500).run().played() <= 500);
    /// ```
    #[must_use]
    pub fn played(&self) -> usize {
        self.played
    }

    /// Asserts that nothing went wrong and that every edge was taken. A warning does not fail
    /// it, and is written to standard error, where a passing test shows it too.
    ///
    /// # Panics
    ///
    /// With the report, if there is a finding or a missed edge.
    ///
    /// ```
    #[doc = example_game!()]
    /// Explorer::new(start, Key::ALL, play).budget(10_000).run().assert_clean();
    /// ```
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.findings.is_empty() && self.missed.is_empty(), "{self}");
        if !self.warnings.is_empty() {
            // The test harness would keep `eprint!` from view, since the test passes.
            let text = format!("\n{}from the explorer at {}\n", self.warnings, Location::caller());
            _ = io::stderr().write_all(text.as_bytes());
        }
    }

    /// The graph as a Mermaid flowchart, with the missed edges and the findings marked.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Escape], play).run();
    /// assert!(report.mermaid().to_string().contains("never taken"));
    /// ```
    #[must_use]
    pub fn mermaid(&self) -> impl Display + use<Id, I> {
        self.marks().on_mermaid(&self.graph.mermaid().to_string())
    }

    /// The same in Graphviz's language.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert!(report.dot().to_string().contains("1: trap"));
    /// ```
    #[must_use]
    pub fn dot(&self) -> impl Display + use<Id, I> {
        self.marks().on_dot(&self.graph.dot().to_string())
    }

    fn marks(&self) -> picture::Marks {
        let is_missed = |edge| self.missed.binary_search(&edge).is_ok();
        // A path or a cascade can enter a state that is never on top between two inputs.
        let entered: BTreeSet<_> =
            self.graph.edges().filter(|edge| !is_missed(*edge)).map(|edge| edge.to()).collect();
        let states = self.graph.states().zip(&self.routes);
        picture::Marks {
            is_missed: self.graph.edges().map(is_missed).collect(),
            is_reached: states
                .map(|(it, route)| route.is_some() || entered.contains(&it.id()))
                .collect(),
            findings: self.findings.iter().map(|finding| (finding.kind, finding.top)).collect(),
        }
    }
}

fn kind_of(cause: &Cause) -> FindingKind {
    match cause {
        Cause::Panic(_) => FindingKind::Panic,
        Cause::Invariant(..) => FindingKind::Invariant,
        Cause::Trap(_) => FindingKind::Trap,
    }
}

impl Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Panic => "panic",
            Self::Invariant => "invariant",
            Self::Trap => "trap",
        })
    }
}

impl<I> Display for Finding<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl<I: Debug> Debug for Finding<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut finding = f.debug_struct("Finding");
        finding.field("kind", &self.kind).field("inputs", &self.inputs).finish_non_exhaustive()
    }
}

impl<Id, I> Display for Report<Id, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl<Id: Debug, I: Debug> Debug for Report<Id, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("findings", &self.findings)
            .field("missed", &self.missed)
            .field("is_exhaustive", &self.is_exhaustive)
            .field("played", &self.played)
            .finish_non_exhaustive()
    }
}
