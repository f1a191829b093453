/// What a call to a transition method did to the stack.
///
/// ```
#[doc = example_machine!()]
/// let mut stack = ScreenStack::from_states([Field { steps: 0 }.into(), Bag.into()]).unwrap();
/// assert_eq!(stack.back(game), Status::Changed);
/// assert_eq!(stack.back(game), Status::Unchanged);
/// assert!(stack.back(game).is_running());
///
/// stack.quit(game);
/// assert!(stack.back(game).is_finished());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    /// The state stayed.
    Unchanged,
    /// A transition was applied, and there is still a state to run.
    Changed,
    /// A transition was refused: by a limit, by a guard whose question is open, or as a `back()`
    /// that owes a result. Those before it in the same call stand, so the stack may have changed.
    Refused,
    /// The stack is empty.
    Finished,
}

impl Status {
    /// Whether there is still a state to run.
    #[inline(always)]
    #[must_use]
    pub const fn is_running(self) -> bool {
        !matches!(self, Self::Finished)
    }

    /// Whether the stack is empty.
    #[inline(always)]
    #[must_use]
    pub const fn is_finished(self) -> bool {
        matches!(self, Self::Finished)
    }
}
