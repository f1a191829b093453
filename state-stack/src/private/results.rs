//! The traits through which a result reaches `on_return`.

use core::convert::Infallible;

use crate::machine::Machine;
use crate::slots::Beneath;
use crate::step::Step;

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

/// How that result travels.
#[doc(hidden)]
pub trait Return<M: Machine, T> {
    const WRAP_RESULT: fn(T) -> M::StepPayload;

    fn peek_result(any: &M::StepPayload) -> Option<&T>;
}

/// Hands a result to the state that is now on top. A machine without `error` has this for every `E`.
#[diagnostic::on_unimplemented(
    message = "the `on_return` of `{Self}` can fail or await, and this call can do neither",
    label = "this may lead to an `on_return`",
    note = "if `{Self}` has an `error`, use `try_drive`, with a closure that returns that type",
    note = "if `{Self}` is `async`, use `drive_async` or `try_drive_async`"
)]
#[doc(hidden)]
pub trait Deliver<C: ?Sized, E = Infallible>: Machine {
    #[inline]
    fn deliver(
        _: &mut Option<Self>,
        _: &mut C,
        _: Self::StepPayload,
        _: Beneath<'_, Self>,
    ) -> Result<Step<Self>, E> {
        unexpected_result()
    }

    /// Goes on from a call, or with no frame starts a script.
    #[inline]
    fn go_on(
        _: &mut Option<Self>,
        _: &mut C,
        _frame: Option<Self::StepPayload>,
        _result: Option<Self::StepPayload>,
        _: Beneath<'_, Self>,
    ) -> Result<Step<Self>, E> {
        unexpected_result()
    }
}

#[cold]
#[doc(hidden)]
pub fn unexpected_result() -> ! {
    unreachable!("a result came to a state that the graph does not put below its sender")
}

/// Passes a type through a `where` clause, so that an associated type can be less visible than
/// its impl: a `pub` state in a private enum, or a private result in a `pub` one. `NTH` tells two such
/// clauses apart whose types are the same.
#[doc(hidden)]
pub trait Itself<const NTH: usize = 0> {
    type Is: ?Sized;
}

impl<T: ?Sized, const NTH: usize> Itself<NTH> for T {
    type Is = T;
}
