use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::graph::data::{Graph, Row, graph};

/// An enum with [`#[state_machine]`](crate::state_machine) on it. Only the macro implements this.
///
/// ```
#[doc = example_machine!()]
/// fn opens<S, M: Machine>(next: &Next<S, M>, state: M::Id) -> bool {
///     next.target() == Some(state)
/// }
///
/// assert!(opens(&Next::<Field>::push(Bag), ScreenId::Bag));
/// ```
// The hidden members are in scope wherever users name this trait, so their names are rare ones.
pub trait Machine: Sized {
    /// The fieldless twin of the enum: `ScreenId` for `Screen`.
    type Id: Copy + Ord + Hash + Debug + Display + 'static;

    /// The states and edges.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn size<M: Machine>() -> usize {
    ///     M::GRAPH.states().len()
    /// }
    ///
    /// assert_eq!(size::<Screen>(), 5);
    /// ```
    const GRAPH: Graph<Self::Id> = graph(Self::ENUM_NAME, Self::OUTPUT_TYPE_NAME, Self::GRAPH_ROWS);

    /// Which state this is.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Machine::id_of(&Screen::from(Bag)), ScreenId::Bag);
    /// ```
    fn id_of(state: &Self) -> Self::Id;

    /// What a transition carries besides one state: any result, any path, or the output.
    #[doc(hidden)]
    type StepPayload;

    #[doc(hidden)]
    const ENUM_NAME: &'static str;

    #[doc(hidden)]
    const OUTPUT_TYPE_NAME: Option<&'static str> = None;

    #[doc(hidden)]
    const GRAPH_ROWS: &'static [Row<Self::Id>];

    #[doc(hidden)]
    const DECLARES_AT_MOST: bool = false;

    #[doc(hidden)]
    #[inline]
    fn is_overlay(_: &Self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn is_interrupt(_: &Self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn at_most_of_id(_: Self::Id) -> Option<usize> {
        None
    }

    /// Whether the state that an interrupt's `over` names is there.
    #[doc(hidden)]
    #[inline]
    fn interrupt_has_its_base(_: Self::Id, _is_on_stack: impl Fn(Self::Id) -> bool) -> bool {
        true
    }

    /// The states of a path, or the receiver of a far result.
    #[doc(hidden)]
    #[inline]
    fn ids_of_payload(_: &Self::StepPayload) -> &'static [Self::Id] {
        &[]
    }

    /// Moves the next state out of a path.
    #[doc(hidden)]
    #[inline]
    fn take_from_payload(_: &mut Self::StepPayload) -> Option<Self> {
        None
    }
}
