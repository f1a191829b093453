//! The report, as the user holds it.

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use state_stack::{Edge, Graph};

use crate::numbers::InputNo;
use crate::report::facts::Facts;
use crate::report::finding::Finding;
use crate::report::kind::FindingKind;
use crate::report::marks::Marks;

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
    facts: Arc<Facts>,
    findings: Vec<Finding<I>>,
    missed: Vec<Edge<Id>>,
    /// To each state of the outer machine, and for each `reach`.
    routes: Vec<Option<Vec<I>>>,
    goal_routes: Vec<Option<Vec<I>>>,
}

impl<Id: Copy + Ord + Display, I> Report<Id, I> {
    pub(crate) fn new(graph: Graph<Id>, facts: Facts, inputs: &[I]) -> Self
    where
        I: Clone,
    {
        let values = |route: &Vec<InputNo>| {
            route.iter().map(|input| inputs[*input as usize].clone()).collect()
        };
        let Facts { outcome, chart, .. } = &facts;
        let findings = outcome.faults.iter().zip(1..).map(|(fault, number)| Finding {
            kind: FindingKind::of(&fault.failure),
            inputs: values(&fault.route),
            text: facts.finding(number, fault),
        });
        let missed = graph.edges().zip(&chart.edges).filter(|(_, it)| it.is_missed());
        let mut missed: Vec<_> = missed.map(|(edge, _)| edge).collect();
        missed.sort_unstable();
        let arrivals = (0..graph.states().len()).map(|state| outcome.arrivals[state].as_ref());
        Self {
            graph,
            findings: findings.collect(),
            missed,
            routes: arrivals.map(|arrival| arrival.map(|it| values(&it.route))).collect(),
            goal_routes: outcome.goals.iter().map(|route| route.as_ref().map(values)).collect(),
            facts: Arc::new(facts),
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

    /// The outer machine's edges that were neither taken nor excused.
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

    /// Inputs after which the [`reach`](crate::Explorer::reach) of this name holds. `None` if it never did.
    #[must_use]
    pub fn route_for(&self, name: &str) -> Option<&[I]> {
        self.goal_routes[self.facts.rules.settings.goals.iter().position(|goal| goal == name)?]
            .as_deref()
    }

    /// Whether every input was tried in every situation where its `weight` is not 0. It takes a fingerprint to know.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).budget(1_000);
    /// assert!(!explorer.run().is_exhaustive());
    /// assert!(explorer.fingerprint(|_, game| game.gold).run().is_exhaustive());
    /// ```
    #[must_use]
    pub fn is_exhaustive(&self) -> bool {
        self.facts.outcome.is_exhaustive
    }

    /// How many inputs were played, replays included. It is never more than a `budget` that you set.
    ///
    /// ```
    #[doc = example_game!()]
    /// assert!(Explorer::new(start, Key::ALL, play).budget(500).run().played() <= 500);
    /// ```
    #[must_use]
    pub fn played(&self) -> usize {
        self.facts.outcome.played
    }

    /// Whether there is no finding and no warning, every edge was taken, every state was reached
    /// and has returned if it `returns`, and every `reach` was met. Nested machines count too.
    ///
    /// ```
    #[doc = example_game!()]
    /// assert!(Explorer::new(start, Key::ALL, play).budget(10_000).run().is_clean());
    /// assert!(!Explorer::new(start, [Key::Escape], play).budget(10_000).run().is_clean());
    /// ```
    #[must_use]
    pub fn is_clean(&self) -> bool {
        self.facts.is_clean()
    }

    /// Asserts that the report [`is_clean`](Self::is_clean).
    ///
    /// # Panics
    ///
    /// With the report. With the feature `html` it first writes the page under the target folder,
    /// and names that file.
    ///
    /// ```
    #[doc = example_game!()]
    /// Explorer::new(start, Key::ALL, play).budget(10_000).run().assert_clean();
    /// ```
    #[track_caller]
    pub fn assert_clean(&self) {
        #[cfg(feature = "html")]
        assert!(
            self.is_clean(),
            "{self}\n{}",
            self.facts.save_page(std::panic::Location::caller())
        );
        #[cfg(not(feature = "html"))]
        assert!(self.is_clean(), "{self}");
    }

    /// One page that needs no network: the verdict, each finding as a film, the graph, and a
    /// gallery of the states. It needs the feature `html`, which is on by default.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert!(report.html().to_string().contains("looks like a trap"));
    /// ```
    #[cfg(feature = "html")]
    #[must_use]
    pub fn html(&self) -> impl Display + use<Id, I> {
        self.facts.page()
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

    fn marks(&self) -> Marks {
        Marks::of(&self.facts)
    }
}

impl<Id, I> Display for Report<Id, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.facts.text())
    }
}

impl<Id: Debug, I: Debug> Debug for Report<Id, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("findings", &self.findings)
            .field("missed", &self.missed)
            .field("is_exhaustive", &self.facts.outcome.is_exhaustive)
            .field("played", &self.facts.outcome.played)
            .finish_non_exhaustive()
    }
}
