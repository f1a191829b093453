use core::fmt;

use crate::bounds::State;
use crate::host::Drive;
use crate::machine::Machine;
use crate::next::{Next, step};
use crate::private::step::Step;
use crate::status::Status;

/// Any state's [`Next`], for a host that collects transitions and applies them later.
///
/// Its edge was checked when the `Next` was made. It remembers which state that was, so neither
/// [`apply`](Self::apply) nor [`Stepper::queued`](crate::Stepper::queued) applies it to another.
///
/// ```
#[doc = example_machine!()]
/// let mut stack = ScreenStack::new(game, Title);
/// let [open_bag, start]: [QueuedNext<Screen>; 2] =
///     [Next::<Field>::push(Bag).into(), Next::<Title>::replace(Field { steps: 0 }).into()];
/// assert_eq!(open_bag.apply::<_, ()>(&mut stack, 0, game), Ok(None));
/// assert_eq!(start.apply::<_, ()>(&mut stack, 0, game), Ok(Some(Status::Changed)));
/// ```
#[must_use = "nothing happens until it is applied"]
pub struct QueuedNext<M: Machine> {
    pub(crate) from: M::Id,
    pub(crate) step: Step<M>,
}

impl<M: Machine> QueuedNext<M> {
    /// Applies it at once as the transition of the state at `index`, which may be covered. Returns
    /// `None`, and does nothing, if another state is there.
    ///
    /// # Errors
    ///
    /// That of an `on_return` that it leads to.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// let queued = QueuedNext::from(Next::<Title>::quit());
    /// assert_eq!(queued.apply::<_, ()>(&mut stack, 0, game), Ok(Some(Status::Finished)));
    /// ```
    #[inline]
    pub fn apply<C: ?Sized, E>(
        self,
        stack: &mut M::Stack,
        index: usize,
        cx: &mut C,
    ) -> Result<Option<Status>, E>
    where
        M: Drive<C, E>,
    {
        if stack.engine.id_at(index) != Some(self.from) {
            return Ok(None);
        }
        stack.engine.apply_queued(index, cx, self.step).map(Some)
    }
}

impl<S: State<M>, M: Machine> From<Next<S, M>> for QueuedNext<M> {
    #[inline]
    fn from(next: Next<S, M>) -> Self {
        Self { from: S::VARIANT.id, step: step(next) }
    }
}

impl<M: Machine> fmt::Debug for QueuedNext<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "QueuedNext({}: {})", self.from, self.step.kind())
    }
}
