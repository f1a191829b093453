use core::{fmt, iter};

use crate::graph::data::{Edge, Graph, StateInfo};
use crate::transition::Transition;

/// Finds the declared edges that a run never took.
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
pub struct Coverage<Id: 'static> {
    graph: Graph<Id>,
    /// A bit for each entry of the graph's table.
    taken: Bits,
    missed: usize,
}

#[cfg(feature = "alloc")]
type Bits = alloc::vec::Vec<u8>;
#[cfg(not(feature = "alloc"))]
type Bits = [u8; 1024];

impl<Id: Copy + Ord + fmt::Display> Coverage<Id> {
    /// Starts with every edge of `graph` missed.
    ///
    /// # Panics
    ///
    /// Without the feature `alloc`, if the graph has over 8,192 states, edges and flags together. A flag
    /// is an option such as `initial`, or that a state has no fields.
    #[must_use]
    pub fn new(graph: Graph<Id>) -> Self {
        let last = graph.states().last();
        let bytes = last.map_or(0, |it| it.offset + 1 + it.edges().count()).div_ceil(8);
        #[cfg(feature = "alloc")]
        let taken = alloc::vec![0; bytes];
        #[cfg(not(feature = "alloc"))]
        let taken: Bits = [0; 1024];
        assert!(bytes <= taken.len(), "a graph this large needs the feature `alloc`");
        Self { graph, taken, missed: graph.edges().count() }
    }

    /// Counts the edge that `transition` took. What the host does takes no edge.
    pub fn record(&mut self, transition: Transition<Id>) {
        let Transition { kind, from: Some(from), to: Some(to), by_host: false, .. } = transition
        else {
            return;
        };
        let is_it = |(_, edge): &(usize, Edge<Id>)| *edge == Edge { from, kind, to };
        let found = self.graph.state(from).and_then(|state| self.missed_of(state).find(is_it));
        if let Some((bit, _)) = found {
            self.taken[bit / 8] |= 1 << (bit % 8);
            self.missed -= 1;
        }
    }

    /// The edges not taken so far, state by state.
    pub fn missed(&self) -> impl ExactSizeIterator<Item = Edge<Id>> {
        let mut edges = self.graph.states().flat_map(move |state| {
            let after = move |last| {
                self.missed_of(state).map(|it| it.1).filter(|it| Some(*it) > last).min()
            };
            iter::successors(after(None), move |last| after(Some(*last)))
        });
        (0..self.missed).map(move |_| edges.next().expect("`missed` counts them"))
    }

    fn missed_of(&self, state: StateInfo<Id>) -> impl Iterator<Item = (usize, Edge<Id>)> {
        let bits = (state.offset..).zip(state.edges());
        bits.filter(|(bit, _)| self.taken[bit / 8] & (1 << (bit % 8)) == 0)
    }

    /// Asserts that every edge has been taken.
    ///
    /// # Panics
    ///
    /// If any was not, with a line for each.
    #[track_caller]
    pub fn assert_complete(&self) {
        assert!(self.missed == 0, "these edges were never taken:{}", Lines(self));
    }
}

struct Lines<'a, Id: 'static>(&'a Coverage<Id>);

impl<Id: Copy + Ord + fmt::Display> fmt::Display for Lines<'_, Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.missed().try_for_each(|edge| write!(f, "\n    {edge}"))
    }
}
