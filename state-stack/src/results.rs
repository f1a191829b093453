//! The traits through which a result reaches `on_return`.

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::next::{Step, step};
use crate::variant::Variant;
use crate::{Machine, Next};

/// The type that `on_return` receives from this state.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no result to handle",
    label = "`{Self}` does not return anything",
    note = "add `returns = ..` to the `#[state(..)]` of `{Self}` in `{M}`, or remove this impl"
)]
#[doc(hidden)]
pub trait Returning<M> {
    type Result;
}

/// Hands a result to the state below.
#[doc(hidden)]
pub trait Deliver<C: ?Sized, E = Infallible>: Machine {
    #[inline]
    fn deliver(_: &mut Self, _: &mut C, _: Self::Result) -> Result<Step<Self>, E> {
        Ok(Step::Stay)
    }
}

/// Calls the machine's own `ScreenOnReturn`. It is implemented for a marker named `ScreenOn`, from
/// which the message of [`Handles`] spells that trait's name.
#[doc(hidden)]
pub trait Forward<S, Child: Returning<M>, M: Machine, C: ?Sized, E = Infallible> {
    fn forward(state: &mut S, cx: &mut C, result: Child::Result) -> Result<Next<S, M>, E>;
}

/// `ScreenOnReturn<Child>`, with a message. The generated trait cannot carry one itself, because
/// `#[diagnostic]` does not resolve under `#![no_implicit_prelude]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not handle the result of `{Child}`",
    label = "this lets `{Child}` sit directly above `{Self}`",
    note = "write `impl {Marker}Return<{Child}> for {Self}` with an `on_return` method, or leave that impl empty to ignore the result"
)]
pub trait Handles<Child: Returning<M>, Marker, M: Machine, C: ?Sized, E> {
    fn handle(state: &mut Self, cx: &mut C, result: Child::Result) -> Result<Step<M>, E>;
}

#[diagnostic::do_not_recommend]
impl<S, Child, Marker, M, C: ?Sized, E> Handles<Child, Marker, M, C, E> for S
where
    S: Variant<M>,
    Child: Returning<M>,
    Marker: Forward<S, Child, M, C, E>,
    M: Machine,
{
    #[inline]
    fn handle(state: &mut S, cx: &mut C, result: Child::Result) -> Result<Step<M>, E> {
        Marker::forward(state, cx, result).map(step)
    }
}

/// Spares each call the parameters of [`Handles`] that can be inferred.
#[doc(hidden)]
pub struct ResultOf<Child, Marker>(PhantomData<(Child, Marker)>);

impl<Child, Marker> ResultOf<Child, Marker> {
    #[inline]
    pub fn to<S, M: Machine, C: ?Sized, E>(
        state: &mut S,
        cx: &mut C,
        result: Child::Result,
    ) -> Result<Step<M>, E>
    where
        S: Handles<Child, Marker, M, C, E>,
        Child: Returning<M>,
    {
        S::handle(state, cx, result)
    }
}
