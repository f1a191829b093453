use core::fmt;

/// The kind of a [`Next`](crate::Next), of an applied [`Transition`] or of an [`Edge`](crate::Edge).
///
/// It displays as the name of the constructor.
///
/// ```
/// assert_eq!(state_stack::TransitionKind::PopTo.to_string(), "pop_to");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TransitionKind {
    /// The host made the stack with `new`.
    Start,
    /// `stay`. Observers do not hear of it.
    Stay,
    /// `push`, `call!`, or a step of a path.
    Push,
    /// `pop`.
    Pop,
    /// `pop_with`.
    PopWith,
    /// `back`. Observers see the pop that it turned into.
    Back,
    /// `replace` or `replace_into`.
    Replace,
    /// `pop_to` or `pop_to_with`.
    PopTo,
    /// `reset`.
    Reset,
    /// `interrupt`.
    Interrupt,
    /// `quit` or `quit_with`.
    Quit,
    /// `uncover`.
    Uncover,
    /// The host called `navigate`.
    Navigate,
    /// A guard opened its question.
    Guard,
}

impl TransitionKind {
    const fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Stay => "stay",
            Self::Push => "push",
            Self::Pop => "pop",
            Self::PopWith => "pop_with",
            Self::Back => "back",
            Self::Replace => "replace",
            Self::PopTo => "pop_to",
            Self::Reset => "reset",
            Self::Interrupt => "interrupt",
            Self::Quit => "quit",
            Self::Uncover => "uncover",
            Self::Navigate => "navigate",
            Self::Guard => "guard",
        }
    }
}

impl fmt::Display for TransitionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A transition that has been applied, as the `observe` function receives it after the hooks.
///
/// ```
/// use state_stack::{Next, Transition, state_machine};
///
/// #[state_machine(context = Vec<String>, observe = record)]
/// enum Screen {
///     #[state(initial, push(Menu))]
///     Field,
///     Menu,
/// }
///
/// fn record(log: &mut Vec<String>, transition: Transition<ScreenId>) {
///     log.push(format!("{transition} at depth {}", transition.depth()));
/// }
/// # #[state_machine(Screen)]
/// # trait Scene { #[transition] fn open(&mut self, _: &mut Vec<String>) -> Next<Self> { Next::stay() } }
/// # impl Scene for Field { fn open(&mut self, _: &mut Vec<String>) -> Next<Self> { Next::push(Menu) } }
/// # impl Scene for Menu {}
///
/// let mut log = Vec::new();
/// ScreenStack::new(&mut log, Field).open(&mut log);
/// assert_eq!(log, ["-start-> Field at depth 1", "Field -push-> Menu at depth 2"]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Transition<Id> {
    pub(crate) kind: TransitionKind,
    pub(crate) from: Option<Id>,
    pub(crate) to: Option<Id>,
    pub(crate) depth: usize,
    pub(crate) above: usize,
    pub(crate) by_host: bool,
    pub(crate) entered: bool,
}

impl<Id: Copy> Transition<Id> {
    /// What happened. Never `Stay` or `Back`.
    #[must_use]
    pub const fn kind(&self) -> TransitionKind {
        self.kind
    }

    /// The state that made the transition. For one that the host made, the top state before it,
    /// which is `None` if the stack was empty.
    #[must_use]
    pub const fn from(&self) -> Option<Id> {
        self.from
    }

    /// The highest state afterwards beneath those that stayed [above](Self::above), or `None` if the stack is now finished.
    #[must_use]
    pub const fn to(&self) -> Option<Id> {
        self.to
    }

    /// The depth afterwards.
    #[must_use]
    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// How many states at the bottom were left in place.
    #[must_use]
    pub const fn kept(&self) -> usize {
        self.depth - self.above - self.entered as usize
    }

    /// How many states on top were left in place: interrupts that float, and what they pushed.
    ///
    /// Between those and the ones that were [kept](Self::kept) is the state that entered, if one did.
    /// That keeps a host's own data for each state in step:
    ///
    /// ```
    /// # use state_stack::{Next, Transition, state_machine};
    /// fn follow(panes: &mut Vec<ScreenId>, it: Transition<ScreenId>) {
    ///     let entered = it.to().filter(|_| it.kept() + it.above() < it.depth());
    ///     panes.splice(it.kept()..panes.len() - it.above(), entered);
    /// }
    ///
    /// #[state_machine(driven, context = Vec<ScreenId>, observe = follow)]
    /// enum Screen {
    ///     #[state(initial, replace(Page))]
    ///     Loading,
    ///     Page,
    ///     #[state(interrupt)]
    ///     Alert,
    /// }
    ///
    /// let panes = &mut Vec::new();
    /// let mut stack = ScreenStack::new(panes, Loading);
    /// stack.drive(panes, |_: &mut Loading, _| Next::interrupt(Alert));
    /// stack.drive(panes, |_: &mut Loading, _| Next::replace(Page));
    /// assert_eq!(*panes, [ScreenId::Page, ScreenId::Alert]);
    /// ```
    #[must_use]
    pub const fn above(&self) -> usize {
        self.above
    }

    /// Whether it came from the stack's `new`, `reset`, `interrupt`, `quit` or `navigate`, not from
    /// a state.
    #[must_use]
    pub const fn by_host(&self) -> bool {
        self.by_host
    }
}

impl<Id: fmt::Display> fmt::Display for Transition<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(from) = &self.from {
            write!(f, "{from} ")?;
        }
        write!(f, "-{}->", self.kind)?;
        if let Some(to) = &self.to {
            write!(f, " {to}")?;
        }
        Ok(())
    }
}

/// What one step of a [`Stepper`](crate::Stepper) did.
///
/// ```
#[doc = example_machine!()]
/// let mut stepper = Stepper::<Screen>::new(ScreenStack::new(game, Title));
/// stepper.quit();
/// assert_eq!(stepper.advance::<_, ()>(game), Ok(Some(Progress::Exiting(ScreenId::Title))));
/// assert_eq!(stepper.depth(), 1);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Progress<Id> {
    /// This state's pause hook has run.
    Paused(Id),
    /// This state's exit hook has run. A later step removes it.
    Exiting(Id),
    /// This state's enter hook has run.
    Entered(Id),
    /// This state's resume hook has run.
    Resumed(Id),
    /// The observer has heard of this transition.
    Applied(Transition<Id>),
    /// This state's `on_return` has run, or the next part of its script or of its method that
    /// called. The next steps apply what that returned.
    Answered(Id),
    /// This state is leaving, so the transition that it queued is dropped.
    Dropped(Id),
    /// The transition of this state, or the host's over it, was refused.
    Refused(Id),
}

#[cfg(feature = "tracing")]
pub(crate) fn trace<Id: fmt::Display>(machine: &'static str, transition: &Transition<Id>) {
    tracing::debug!(
        target: "state_stack",
        machine,
        kind = transition.kind.name(),
        from = transition.from.as_ref().map(tracing::field::display),
        to = transition.to.as_ref().map(tracing::field::display),
        depth = transition.depth,
        by_host = transition.by_host,
        "transition"
    );
}

#[cfg(feature = "tracing")]
pub(crate) fn trace_refusal<Id: fmt::Display>(
    machine: &'static str,
    kind: TransitionKind,
    state: &Id,
    at_most: usize,
) {
    tracing::warn!(
        target: "state_stack",
        machine,
        kind = kind.name(),
        state = tracing::field::display(state),
        at_most,
        "transition refused"
    );
}
