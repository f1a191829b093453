//! The traits through which a result reaches `on_return`, and an output its stack.

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::machine::Machine;
use crate::private::step::Step;

/// The type that `on_return` receives from this state, or from `FromAbove` of it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no result to handle",
    label = "`{Self}` does not return anything",
    note = "add `returns = ..` to that state's `#[state(..)]` in `{M}`, or `receives = ..` for a `FromAbove`; or remove this impl"
)]
#[doc(hidden)]
pub trait Returning<M> {
    type ReturnedValue;
}

/// Hands a result to the state that is now on top. A machine without `error` has this for every `E`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has an `error`, so `on_return` can fail during this call",
    label = "this call cannot return that error",
    note = "use `try_drive`, with a closure that returns the type that `error = ..` names on `{Self}`"
)]
#[doc(hidden)]
pub trait Deliver<C: ?Sized, E = Infallible>: Machine {
    #[inline]
    fn deliver(
        _: &mut Self,
        _: &mut C,
        _: Self::StepPayload,
        _: &mut [Option<Self>],
    ) -> Result<Step<Self>, E> {
        unexpected_result()
    }
}

#[cold]
#[doc(hidden)]
pub fn unexpected_result() -> ! {
    unreachable!("a result came to a state that the graph does not put below its sender")
}

/// Calls the machine's own `ScreenOnReturn`. It is implemented for a marker named `ScreenOn`, from
/// which the message of [`Handles`] spells that trait's name.
#[doc(hidden)]
pub trait Forward<S, Child: Returning<M>, M: Machine, C: ?Sized, E> {
    fn forward(
        state: &mut S,
        cx: &mut C,
        result: Child::ReturnedValue,
        below: &mut [Option<M>],
    ) -> Result<Step<M>, E>;
}

/// `ScreenOnReturn<Child>`, with a message. The generated trait cannot carry one itself, because
/// `#[diagnostic]` does not resolve under `#![no_implicit_prelude]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not handle the result of `{Child}`",
    label = "this lets that result come to `{Self}`",
    note = "write `impl {Marker}Return<{Child}> for {Self}` with an `on_return` method, or leave that impl empty to ignore the result"
)]
pub trait Handles<Child: Returning<M>, Marker, M: Machine, C: ?Sized, E>: Sized {
    type Marker: Forward<Self, Child, M, C, E>;
}

#[diagnostic::do_not_recommend]
impl<S, Child, Marker, M, C: ?Sized, E> Handles<Child, Marker, M, C, E> for S
where
    Child: Returning<M>,
    Marker: Forward<S, Child, M, C, E>,
    M: Machine,
{
    type Marker = Marker;
}

/// Spares each call the parameters of [`Handles`] that can be inferred.
#[doc(hidden)]
pub struct ResultOf<Child, Marker>(PhantomData<(Child, Marker)>);

impl<Child, Marker> ResultOf<Child, Marker> {
    #[inline(always)]
    pub fn to<S, M: Machine, C: ?Sized, E>(
        state: &mut S,
        cx: &mut C,
        result: Child::ReturnedValue,
        below: &mut [Option<M>],
    ) -> Result<Step<M>, E>
    where
        S: Handles<Child, Marker, M, C, E>,
        Child: Returning<M>,
    {
        S::Marker::forward(state, cx, result, below)
    }
}

/// A machine with `output = T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not have the output `{T}`",
    label = "not the output that `{Self}` declares",
    note = "quit with the type that its `output` names, or put `output = {T}` in the `#[state_machine(..)]` of `{Self}`"
)]
#[doc(hidden)]
pub trait Output<T>: Machine {
    type Kept;

    fn wrap_output(value: T) -> Self::StepPayload;
    fn unwrap_output(kept: Self::Kept) -> T;
}

/// The struct in which a stack keeps the output, whose own type may be private.
#[doc(hidden)]
pub trait KeptOutput<M: Machine> {
    fn from_payload(any: M::StepPayload) -> Self;
}

/// Passes a type through a `where` clause, so that an associated type can be less visible than
/// its impl: a `pub` state in a private enum, or a private result in a `pub` one.
#[doc(hidden)]
pub trait Itself {
    type Is;
}

impl<T> Itself for T {
    type Is = T;
}
