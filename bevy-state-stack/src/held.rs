//! A stack in its component, at rest or in the middle of a transition.

use std::mem::{replace, swap};
use std::ops::Deref;

use state_stack::{HasOutput, State, Stepper};

use crate::machine::StackMachine;

/// A stepper is several times as large as a stack, and just one stack moves at a time. So the driver
/// lends its own to each in turn.
pub(crate) enum Held<M: StackMachine> {
    AtRest(M::Stack),
    Moving(M::SentStepper),
}

impl<M: StackMachine> Held<M> {
    /// Hands the stack to the `spare` stepper, unless it has one.
    #[inline]
    pub(crate) fn stepper(&mut self, spare: &mut Option<M::SentStepper>) -> &mut Stepper<M> {
        if let Self::AtRest(stack) = self {
            let new = || Box::new(Stepper::new(M::empty_stack())).into();
            let mut stepper = spare.take().unwrap_or_else(new);
            swap(stepper.stack_mut().expect("a spare stepper is at rest"), stack);
            *self = Self::Moving(stepper);
        }
        let Self::Moving(stepper) = self else { unreachable!("it has just been given one") };
        stepper
    }

    /// Gives the stepper back, if that has nothing left to do.
    #[inline]
    pub(crate) fn rest(&mut self, spare: &mut Option<M::SentStepper>) {
        let Self::Moving(stepper) = self else { return };
        let Some(stack) = stepper.stack_mut() else { return };
        let at_rest = Self::AtRest(replace(stack, M::empty_stack()));
        if let Self::Moving(stepper) = replace(self, at_rest) {
            *spare = Some(stepper);
        }
    }

    #[inline]
    pub(crate) fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        match self {
            Self::AtRest(stack) => stack.get_mut(),
            Self::Moving(stepper) => stepper.get_mut(),
        }
    }

    /// The index of the state whose schedule is running, which an interrupt may cover.
    #[inline]
    pub(crate) fn current(&self) -> Option<usize> {
        if let Self::Moving(stepper) = self { Some(stepper.index()) } else { None }
    }

    /// The `T` whose schedule is running, or else the highest.
    #[inline(always)]
    pub(crate) fn meant<T: State<M>>(&self) -> Option<&T> {
        match self {
            Self::AtRest(stack) => stack.get(),
            Self::Moving(stepper) => meant_while_moving(stepper),
        }
    }

    #[inline(always)]
    pub(crate) fn meant_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        match self {
            Self::AtRest(stack) => stack.get_mut(),
            Self::Moving(stepper) => meant_mut_while_moving(stepper),
        }
    }

    pub(crate) fn take_output<T>(&mut self) -> Option<T>
    where
        M: HasOutput<T>,
    {
        match self {
            Self::AtRest(stack) => stack.take_output(),
            Self::Moving(stepper) => stepper.take_output(),
        }
    }
}

// These two stay out of a system's loop over entities, whose stacks are at rest.
#[cold]
#[inline(never)]
fn meant_while_moving<T: State<M>, M: StackMachine>(stepper: &Stepper<M>) -> Option<&T> {
    stepper.current().or_else(|| stepper.get())
}

#[cold]
#[inline(never)]
fn meant_mut_while_moving<T: State<M>, M: StackMachine>(
    stepper: &mut Stepper<M>,
) -> Option<&mut T> {
    if stepper.current::<T>().is_some() { stepper.current_mut() } else { stepper.get_mut() }
}

impl<M: StackMachine> Deref for Held<M> {
    type Target = M::Stack;

    #[inline]
    fn deref(&self) -> &M::Stack {
        match self {
            Self::AtRest(stack) => stack,
            Self::Moving(stepper) => stepper,
        }
    }
}
