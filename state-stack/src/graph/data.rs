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
    rows: &'static [Row<Id>],
}

/// What the macro writes for one state. [`StateInfo`] is its public face.
#[derive(Debug)]
#[doc(hidden)]
pub struct Row<Id: 'static> {
    pub id: Id,
    pub name: &'static str,
    pub options: &'static [Declared<Id>],
}

/// One option of `#[state(..)]`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(hidden)]
pub enum Declared<Id: 'static> {
    Initial,
    Overlay,
    Interrupt,
    Shared,
    Cancel,
    Returns(&'static str),
    Within(Id),
    Push(Id),
    Replace(Id),
    Reset(Id),
    PopTo(Id),
    Path(TransitionKind, &'static [Id]),
    Receives(&'static str),
    AtMost(usize),
    Over(Id),
    /// `cfg` removed the state in its `over`.
    OverNothing,
    /// `cfg` removed every way to it.
    CutOff,
}

pub(crate) const fn graph<Id>(
    name: &'static str,
    output: Option<&'static str>,
    rows: &'static [Row<Id>],
) -> Graph<Id> {
    Graph { name, output, rows }
}

impl<Id: Copy + Ord> Graph<Id> {
    /// The name of the enum.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.name(), "Screen");
    /// ```
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The type in the machine's `output`, as text for people to read.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.output(), Some("u8"));
    /// ```
    #[must_use]
    pub const fn output(self) -> Option<&'static str> {
        self.output
    }

    /// The states, in the order of the variants.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.states().filter(|state| state.is_overlay()).count(), 3);
    /// ```
    pub fn states(self) -> impl ExactSizeIterator<Item = StateInfo<Id>> + Clone {
        self.rows.iter().map(StateInfo)
    }

    /// The state with this id. It is `Some` for every id of this machine.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.state(ScreenId::Bag).unwrap().name(), "Bag");
    /// ```
    #[must_use]
    pub fn state(self, id: Id) -> Option<StateInfo<Id>> {
        self.position(id).map(|position| self.at(position))
    }

    /// Every `push`, `replace`, `reset` and `pop_to` edge.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::GRAPH.edges().any(|edge| edge.to() == ScreenId::Bag));
    /// ```
    pub fn edges(self) -> impl Iterator<Item = Edge<Id>> + Clone {
        self.states().flat_map(StateInfo::edges)
    }

    pub(crate) fn position(self, id: Id) -> Option<usize> {
        // The rows are sorted, unless the enum has discriminants that are out of order.
        let sorted = self.rows.binary_search_by_key(&id, |row| row.id).ok();
        sorted.or_else(|| self.rows.iter().position(|row| row.id == id))
    }

    pub(crate) fn at(self, position: usize) -> StateInfo<Id> {
        StateInfo(&self.rows[position])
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
pub struct StateInfo<Id: 'static>(&'static Row<Id>);

impl<Id: Copy + Ord> StateInfo<Id> {
    /// Which state this is.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.states().next().unwrap().id(), ScreenId::Title);
    /// ```
    #[must_use]
    pub fn id(self) -> Id {
        self.0.id
    }

    /// The name of the variant.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.states().next().unwrap().name(), "Title");
    /// ```
    #[must_use]
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Whether it has `initial`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::GRAPH.state(ScreenId::Title).unwrap().is_initial());
    /// ```
    #[must_use]
    pub fn is_initial(self) -> bool {
        self.declares(Declared::Initial)
    }

    /// Whether it has `overlay`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::GRAPH.state(ScreenId::Bag).unwrap().is_overlay());
    /// ```
    #[must_use]
    pub fn is_overlay(self) -> bool {
        self.declares(Declared::Overlay)
    }

    /// Whether it has `interrupt`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::GRAPH.state(ScreenId::Pause).unwrap().is_interrupt());
    /// ```
    #[must_use]
    pub fn is_interrupt(self) -> bool {
        self.declares(Declared::Interrupt)
    }

    /// Whether it has `shared`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(!Screen::GRAPH.state(ScreenId::Title).unwrap().is_shared());
    /// ```
    #[must_use]
    pub fn is_shared(self) -> bool {
        self.declares(Declared::Shared)
    }

    /// Whether it has `cancel`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::GRAPH.state(ScreenId::Confirm).unwrap().has_cancel());
    /// ```
    #[must_use]
    pub fn has_cancel(self) -> bool {
        self.declares(Declared::Cancel)
    }

    /// The type in its `returns`, as text for people to read.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.state(ScreenId::Confirm).unwrap().returns(), Some("bool"));
    /// ```
    #[must_use]
    pub fn returns(self) -> Option<&'static str> {
        self.options().find_map(|option| match option {
            Declared::Returns(name) => Some(name),
            _ => None,
        })
    }

    /// The type in its `receives`, as text for people to read.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.state(ScreenId::Field).unwrap().receives(), Some("&'static str"));
    /// ```
    #[must_use]
    pub fn receives(self) -> Option<&'static str> {
        self.options().find_map(|option| match option {
            Declared::Receives(name) => Some(name),
            _ => None,
        })
    }

    /// The number in its `at_most`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// #[state_machine(driven)]
    /// enum Browser {
    ///     #[state(initial, push(Folder), at_most = 8)]
    ///     Folder,
    /// }
    ///
    /// assert_eq!(Browser::GRAPH.state(BrowserId::Folder).unwrap().at_most(), Some(8));
    /// ```
    #[must_use]
    pub fn at_most(self) -> Option<usize> {
        self.options().find_map(|option| match option {
            Declared::AtMost(limit) => Some(limit),
            _ => None,
        })
    }

    /// The state in its `interrupt(over = ..)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// #[state_machine(driven)]
    /// enum Mode {
    ///     #[state(initial)]
    ///     Play,
    ///     #[state(interrupt(over = Play))]
    ///     Map,
    /// }
    ///
    /// assert_eq!(Mode::GRAPH.state(ModeId::Map).unwrap().over(), Some(ModeId::Play));
    /// ```
    #[must_use]
    pub fn over(self) -> Option<Id> {
        self.options().find_map(|option| match option {
            Declared::Over(id) => Some(id),
            _ => None,
        })
    }

    /// Its paths, each as the kind of the first step and the states in order. The steps are among
    /// the graph's edges.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let (kind, states) = Screen::GRAPH.state(ScreenId::Title).unwrap().paths().next().unwrap();
    /// assert_eq!((kind, states), (TransitionKind::Replace, &[ScreenId::Field, ScreenId::Bag][..]));
    /// ```
    pub fn paths(self) -> impl Iterator<Item = (TransitionKind, &'static [Id])> + Clone {
        self.options().filter_map(|option| match option {
            Declared::Path(kind, states) => Some((kind, states)),
            _ => None,
        })
    }

    /// The states in its `within`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::GRAPH.state(ScreenId::Bag).unwrap().within().eq([ScreenId::Field]));
    /// ```
    pub fn within(self) -> impl Iterator<Item = Id> + Clone {
        self.options().filter_map(|option| match option {
            Declared::Within(id) => Some(id),
            _ => None,
        })
    }

    /// The edges that it may take.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let bag = Screen::GRAPH.state(ScreenId::Bag).unwrap();
    /// assert!(bag.edges().map(|edge| edge.to()).eq([ScreenId::Confirm]));
    /// ```
    pub fn edges(self) -> impl Iterator<Item = Edge<Id>> + Clone {
        self.options().filter_map(move |option| {
            let (kind, to) = match option {
                Declared::Push(to) => (TransitionKind::Push, to),
                Declared::Replace(to) => (TransitionKind::Replace, to),
                Declared::Reset(to) => (TransitionKind::Reset, to),
                Declared::PopTo(to) => (TransitionKind::PopTo, to),
                _ => return None,
            };
            Some(Edge { from: self.id(), kind, to })
        })
    }

    fn options(self) -> impl Iterator<Item = Declared<Id>> + Clone {
        self.0.options.iter().copied()
    }

    pub(crate) fn declares(self, option: Declared<Id>) -> bool {
        self.0.options.contains(&option)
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
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.edges().next().unwrap().from(), ScreenId::Title);
    /// ```
    #[must_use]
    pub const fn from(&self) -> Id {
        self.from
    }

    /// `Push`, `Replace`, `Reset` or `PopTo`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.edges().next().unwrap().kind(), TransitionKind::Replace);
    /// ```
    #[must_use]
    pub const fn kind(&self) -> TransitionKind {
        self.kind
    }

    /// The state that the edge names.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::GRAPH.edges().next().unwrap().to(), ScreenId::Field);
    /// ```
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
