use core::cmp::Ordering;
use core::fmt;

use crate::transition::TransitionKind;

/// A machine's states and edges, as declared: the constant `Screen::GRAPH`.
///
/// A binary holds it only if it reads it, calls `from_states` or loads a stack.
///
/// ```
#[doc = example_machine!()]
/// assert_eq!(Screen::GRAPH.name(), "Screen");
/// assert_eq!(Screen::GRAPH.states().len(), 5);
/// assert_eq!(Screen::GRAPH.output(), Some("u8"));
/// assert_eq!(Screen::GRAPH.edges().next().unwrap().to_string(), "Title -replace-> Field");
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Graph<Id: 'static> {
    name: &'static str,
    output: Option<&'static str>,
    name_of: fn(Id) -> &'static str,
    /// Each state, followed by its options.
    table: &'static [Declared<Id>],
}

/// A state, or one option of its `#[state(..)]`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(hidden)]
pub enum Declared<Id: 'static> {
    /// With its position among the variants.
    State(usize, Id),
    Initial,
    Overlay,
    Interrupt,
    Transient,
    Shared,
    Script,
    Cancel,
    Returns(&'static str),
    Within(Id),
    Push(Id),
    /// Beside the `Push` of the same state.
    Call(Id),
    Replace(Id),
    Reset(Id),
    PopTo(Id),
    Guard(Id),
    Path(TransitionKind, &'static [Id]),
    Receives(&'static str),
    AtMost(usize),
    Over(Id),
    /// `cfg` removed the state in its `over`.
    OverNothing,
    /// `cfg` removed every way to it.
    CutOff,
    /// It has no fields. Only a `driven` machine says so.
    NoData,
}

#[doc(hidden)]
pub const fn graph<Id>(
    name: &'static str,
    output: Option<&'static str>,
    name_of: fn(Id) -> &'static str,
    table: &'static [Declared<Id>],
) -> Graph<Id> {
    Graph { name, output, name_of, table }
}

impl<Id: Copy + Ord> Graph<Id> {
    /// The name of the enum.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The type in the machine's `output`, as text for people to read.
    #[must_use]
    pub const fn output(self) -> Option<&'static str> {
        self.output
    }

    /// The states, in the order of the variants.
    pub fn states(self) -> impl ExactSizeIterator<Item = StateInfo<Id>> + Clone {
        let last = self.table.len().checked_sub(1).map(|end| self.state_around(end));
        (0..last.map_or(0, |last| last.position + 1)).map(move |position| self.at(position))
    }

    /// The state with this id. It is `Some` for every id of this machine.
    #[must_use]
    pub fn state(self, id: Id) -> Option<StateInfo<Id>> {
        // The ids are in order, unless the enum has discriminants that are not.
        let sorted = self.search(|state| state.id.cmp(&id));
        sorted.or_else(|| self.states().find(|state| state.id == id))
    }

    /// Every `push`, `replace`, `reset`, `pop_to` and `guard` edge.
    pub fn edges(self) -> impl Iterator<Item = Edge<Id>> + Clone {
        self.states().flat_map(StateInfo::edges)
    }

    pub(crate) fn position(self, id: Id) -> Option<usize> {
        Some(self.state(id)?.position)
    }

    pub(crate) fn at(self, position: usize) -> StateInfo<Id> {
        self.search(|state| state.position.cmp(&position)).expect("a position in this graph")
    }

    fn search(self, compare: impl Fn(&StateInfo<Id>) -> Ordering) -> Option<StateInfo<Id>> {
        let mut rest = 0..self.table.len();
        while !rest.is_empty() {
            let state = self.state_around(rest.start + rest.len() / 2);
            match compare(&state) {
                Ordering::Equal => return Some(state),
                Ordering::Less => rest.start = state.offset + 1 + state.options.len(),
                Ordering::Greater => rest.end = state.offset,
            }
        }
        None
    }

    /// The state to which this entry of the table belongs.
    fn state_around(self, entry: usize) -> StateInfo<Id> {
        let is_state = |entry: &Declared<Id>| matches!(entry, Declared::State(..));
        let offset = self.table[..=entry].iter().rposition(is_state).unwrap_or(0);
        let [Declared::State(position, id), ref rest @ ..] = self.table[offset..] else {
            unreachable!("the table starts with a state")
        };
        let options = rest.split(is_state).next().unwrap_or(rest);
        StateInfo { id, position, offset, name: (self.name_of)(id), options }
    }
}

/// One state of a [`Graph`], with the options of its `#[state(..)]`.
///
/// ```
#[doc = example_machine!()]
/// let confirm = Screen::GRAPH.state(ScreenId::Confirm).unwrap();
/// assert_eq!(confirm.returns(), Some("bool"));
/// assert!(confirm.is_overlay() && confirm.has_cancel() && !confirm.is_initial());
///
/// let field = Screen::GRAPH.state(ScreenId::Field).unwrap();
/// assert_eq!((field.receives(), field.at_most(), field.over()), (Some("&'static str"), None, None));
/// assert_eq!(field.paths().next().unwrap().1, [ScreenId::Bag, ScreenId::Confirm]);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct StateInfo<Id: 'static> {
    id: Id,
    pub(crate) position: usize,
    /// Where it is in the graph's table.
    pub(crate) offset: usize,
    name: &'static str,
    options: &'static [Declared<Id>],
}

impl<Id: Copy + Ord> StateInfo<Id> {
    /// Which state this is.
    #[must_use]
    pub fn id(self) -> Id {
        self.id
    }

    /// The name of the variant.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether it has `initial`.
    #[must_use]
    pub fn is_initial(self) -> bool {
        self.declares(Declared::Initial)
    }

    /// Whether it has `overlay`.
    #[must_use]
    pub fn is_overlay(self) -> bool {
        self.declares(Declared::Overlay)
    }

    /// Whether it has `interrupt`.
    #[must_use]
    pub fn is_interrupt(self) -> bool {
        self.declares(Declared::Interrupt)
    }

    /// Whether it has `transient`.
    #[must_use]
    pub fn is_transient(self) -> bool {
        self.declares(Declared::Transient)
    }

    /// Whether it has `shared`.
    #[must_use]
    pub fn is_shared(self) -> bool {
        self.declares(Declared::Shared)
    }

    /// Whether it has `script`.
    #[must_use]
    pub fn is_script(self) -> bool {
        self.declares(Declared::Script)
    }

    /// Whether it has `cancel`.
    #[must_use]
    pub fn has_cancel(self) -> bool {
        self.declares(Declared::Cancel)
    }

    /// The type in its `returns`, as text for people to read.
    #[must_use]
    pub fn returns(self) -> Option<&'static str> {
        self.options().find_map(|option| match option {
            Declared::Returns(name) => Some(name),
            _ => None,
        })
    }

    /// The type in its `receives`, as text for people to read.
    #[must_use]
    pub fn receives(self) -> Option<&'static str> {
        self.options().find_map(|option| match option {
            Declared::Receives(name) => Some(name),
            _ => None,
        })
    }

    /// The number in its `at_most`.
    #[must_use]
    pub fn at_most(self) -> Option<usize> {
        self.options().find_map(|option| match option {
            Declared::AtMost(limit) => Some(limit),
            _ => None,
        })
    }

    /// The state in its `interrupt(over = ..)`.
    #[must_use]
    pub fn over(self) -> Option<Id> {
        self.options().find_map(|option| match option {
            Declared::Over(id) => Some(id),
            _ => None,
        })
    }

    /// Its paths, each as the kind of the first step and the states in order. The steps are among
    /// the graph's edges.
    pub fn paths(self) -> impl Iterator<Item = (TransitionKind, &'static [Id])> + Clone {
        self.options().filter_map(|option| match option {
            Declared::Path(kind, states) => Some((kind, states)),
            _ => None,
        })
    }

    /// The states in its `within`.
    pub fn within(self) -> impl Iterator<Item = Id> + Clone {
        self.options().filter_map(|option| match option {
            Declared::Within(id) => Some(id),
            _ => None,
        })
    }

    /// The states in its `call`. Among its edges, these are pushes.
    pub fn calls(self) -> impl Iterator<Item = Id> + Clone {
        self.options().filter_map(|option| match option {
            Declared::Call(id) => Some(id),
            _ => None,
        })
    }

    /// The edges that it may take.
    pub fn edges(self) -> impl Iterator<Item = Edge<Id>> + Clone {
        self.options().filter_map(move |option| {
            let (kind, to) = match option {
                Declared::Push(to) => (TransitionKind::Push, to),
                Declared::Replace(to) => (TransitionKind::Replace, to),
                Declared::Reset(to) => (TransitionKind::Reset, to),
                Declared::PopTo(to) => (TransitionKind::PopTo, to),
                Declared::Guard(to) => (TransitionKind::Guard, to),
                _ => return None,
            };
            Some(Edge { from: self.id(), kind, to })
        })
    }

    fn options(self) -> impl Iterator<Item = Declared<Id>> + Clone {
        self.options.iter().copied()
    }

    pub(crate) fn declares(self, option: Declared<Id>) -> bool {
        self.options.contains(&option)
    }
}

/// A declared edge of a [`Graph`]. It displays as `Field -push-> Bag`.
///
/// ```
#[doc = example_machine!()]
/// let edge = Screen::GRAPH.edges().find(|edge| edge.kind() == TransitionKind::Reset).unwrap();
/// assert_eq!((edge.from(), edge.to()), (ScreenId::Pause, ScreenId::Title));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge<Id> {
    pub(crate) from: Id,
    pub(crate) kind: TransitionKind,
    pub(crate) to: Id,
}

impl<Id: Copy> Edge<Id> {
    /// The state that declares the edge.
    #[must_use]
    pub const fn from(&self) -> Id {
        self.from
    }

    /// `Push`, `Replace`, `Reset`, `PopTo` or `Guard`.
    #[must_use]
    pub const fn kind(&self) -> TransitionKind {
        self.kind
    }

    /// The state that the edge names.
    #[must_use]
    pub const fn to(&self) -> Id {
        self.to
    }
}

impl<Id: fmt::Display> fmt::Display for Edge<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -{}-> {}", self.from, self.kind, self.to)
    }
}
