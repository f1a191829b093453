use alloc::collections::BTreeSet;
use core::fmt;

use crate::graph::data::{Edge, Graph};
use crate::transition::Transition;

/// Finds the declared edges that a run never took. Needs the feature `alloc`.
///
/// The compiler rejects an edge that is used and not declared; this catches the reverse. Feed it
/// from the `observe` function.
///
/// ```
/// use state_stack::{Coverage, Next, state_machine};
///
/// #[state_machine(context = Coverage<ScreenId>, observe = Coverage::record)]
/// enum Screen {
///     #[state(initial, push(Bag, Map))]
///     Field,
///     Bag,
///     Map,
/// }
/// # #[state_machine(Screen)]
/// # trait Scene { #[transition] fn open_bag(&mut self, _: &mut Coverage<ScreenId>) -> Next<Self> { Next::stay() } }
/// # impl Scene for Field { fn open_bag(&mut self, _: &mut Coverage<ScreenId>) -> Next<Self> { Next::push(Bag) } }
/// # impl Scene for Bag {} impl Scene for Map {}
///
/// let mut coverage = Coverage::new(Screen::GRAPH);
/// ScreenStack::new(&mut coverage, Field).open_bag(&mut coverage);
///
/// let missed: Vec<_> = coverage.missed().map(|edge| edge.to_string()).collect();
/// assert_eq!(missed, ["Field -push-> Map"]);
/// ```
#[derive(Debug, Clone)]
pub struct Coverage<Id> {
    missed: BTreeSet<Edge<Id>>,
}

impl<Id: Copy + Ord + fmt::Display> Coverage<Id> {
    /// Starts with every edge of `graph` missed.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Coverage::new(Screen::GRAPH).missed().len(), Screen::GRAPH.edges().count());
    /// ```
    #[must_use]
    pub fn new(graph: Graph<Id>) -> Self {
        Self { missed: graph.edges().collect() }
    }

    /// Counts the edge that `transition` took. What the host does takes no edge.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn observe(coverage: &mut Coverage<ScreenId>, transition: Transition<ScreenId>) {
    ///     coverage.record(transition);
    /// }
    /// ```
    pub fn record(&mut self, transition: Transition<Id>) {
        if let Transition { kind, from: Some(from), to: Some(to), by_host: false, .. } = transition
        {
            self.missed.remove(&Edge { from, kind, to });
        }
    }

    /// The edges not taken so far.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let first = Coverage::new(Screen::GRAPH).missed().next().unwrap();
    /// assert_eq!(first.to_string(), "Title -replace-> Field");
    /// ```
    pub fn missed(&self) -> impl ExactSizeIterator<Item = Edge<Id>> {
        self.missed.iter().copied()
    }

    /// Asserts that every edge has been taken.
    ///
    /// # Panics
    ///
    /// If any was not, with a line for each.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let untested = Coverage::new(Screen::GRAPH);
    /// assert!(std::panic::catch_unwind(|| untested.assert_complete()).is_err());
    /// ```
    #[track_caller]
    pub fn assert_complete(&self) {
        let lines: alloc::string::String =
            self.missed().map(|edge| alloc::format!("\n    {edge}")).collect();
        assert!(lines.is_empty(), "these edges were never taken:{lines}");
    }
}
