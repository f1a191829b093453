use crate::machine::{Machine, Stack, Storage};
use crate::presence::Presence;
use crate::slots::Slots;

/// The states of a stack by value, bottom first, without any question that a guard has open.
///
/// No hook runs.
///
/// ```
#[doc = example_machine!()]
/// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into(), Pause.into()])?;
/// let without_the_bag = stack.into_iter().filter(|state| state.id() != ScreenId::Bag);
/// assert_eq!(ScreenStack::from_states(without_the_bag)?.to_string(), "Field > Pause");
/// # Ok::<(), InvalidStack>(())
/// ```
pub struct IntoIter<M, L = <M as Machine>::Slots> {
    stack: Stack<M, L>,
    /// The slots before this one have been emptied.
    next: usize,
}

impl<M: Machine, L: Storage<M>> IntoIterator for Stack<M, L> {
    type Item = M;
    type IntoIter = IntoIter<M, L>;

    fn into_iter(mut self) -> IntoIter<M, L> {
        self.drop_question();
        self.assume(Presence::Absent);
        IntoIter { stack: self, next: 0 }
    }
}

impl<M, L: Slots<M>> Iterator for IntoIter<M, L> {
    type Item = M;

    fn next(&mut self) -> Option<M> {
        let state = self.stack.slots.live_mut().get_mut(self.next)?.take();
        self.next += 1;
        state
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.stack.slots.depth().saturating_sub(self.next);
        (left, Some(left))
    }
}

impl<M, L: Slots<M>> DoubleEndedIterator for IntoIter<M, L> {
    fn next_back(&mut self) -> Option<M> {
        if self.len() > 0 { self.stack.slots.take() } else { None }
    }
}

impl<M, L: Slots<M>> ExactSizeIterator for IntoIter<M, L> {}
