//! The bounds on a result once more, on the type that is due, so that a message can name it.
//!
//! Where nothing is due, that type is unknown. rustc then reports only that.

use crate::from_above::FromAbove;
use crate::machine::{Implies, Machine, State};
use crate::private::results::{Return, Returning};

pub trait HasResult<M> {
    type Due;
}

#[diagnostic::do_not_recommend]
impl<S: Returning<M>, M> HasResult<M> for S {
    type Due = S::ReturnedValue;
}

/// The result of `S`, which pops with a `T`.
#[diagnostic::on_unimplemented(
    message = "`{S}` returns `{Self}`, not `{T}`",
    label = "expected `{Self}`",
    note = "pop with a `{Self}`, or put `returns = {T}` in the `#[state(..)]` of `{S}` in `{M}`"
)]
pub trait DueFrom<S, T, M>: Implies<S, Is: State<M> + Return<M, T>> {}

#[diagnostic::do_not_recommend]
impl<Due, S: State<M> + Return<M, T>, T, M> DueFrom<S, T, M> for Due {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` does not receive a result",
    label = "nothing would handle this",
    note = "add `receives = Type` to the `#[state(..)]` of `{Self}`, or use `Next::pop_to`"
)]
pub trait Receives<M> {
    type Due;
}

#[diagnostic::do_not_recommend]
impl<S, M> Receives<M> for S
where
    FromAbove<S>: Returning<M>,
{
    type Due = <FromAbove<S> as Returning<M>>::ReturnedValue;
}

/// What `S` receives, which is sent a `T`.
#[diagnostic::on_unimplemented(
    message = "`{S}` receives `{Self}`, not `{T}`",
    label = "expected `{Self}`",
    note = "send a `{Self}`, or put `receives = {T}` in the `#[state(..)]` of `{S}`"
)]
pub trait DueTo<S, T, M: Machine> {
    fn wrap_far_result(value: T) -> M::StepPayload;
}

#[diagnostic::do_not_recommend]
impl<Due, S, T, M: Machine> DueTo<S, T, M> for Due
where
    FromAbove<S>: Return<M, T>,
{
    #[inline]
    fn wrap_far_result(value: T) -> M::StepPayload {
        (<FromAbove<S> as Return<M, T>>::WRAP_RESULT)(value)
    }
}

/// A value of the type that `T` receives.
pub trait ReceivedBy<T, M: Machine> {
    fn into_far_result(self) -> M::StepPayload;
}

impl<V, T: Receives<M, Due: DueTo<T, V, M>>, M: Machine> ReceivedBy<T, M> for V {
    #[inline]
    fn into_far_result(self) -> M::StepPayload {
        T::Due::wrap_far_result(self)
    }
}
