//! One thing that went wrong.

use std::fmt::{self, Debug, Display};

use crate::report::kind::FindingKind;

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
    pub(super) kind: FindingKind,
    pub(super) inputs: Vec<I>,
    pub(super) text: String,
}

impl<I> Finding<I> {
    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// Inputs that reproduce it from `start`. Leave out one, or several in a row, and it is gone.
    /// If the budget ran out before they were that short, the report says so.
    #[must_use]
    pub fn inputs(&self) -> &[I] {
        &self.inputs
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
