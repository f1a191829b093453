/// How a stack inside a state stands. Any other stack is always running.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Presence {
    #[default]
    Running,
    /// Its owner is covered, or another tab is shown.
    Covered,
    /// Its owner has not entered, or has exited.
    Absent,
}
