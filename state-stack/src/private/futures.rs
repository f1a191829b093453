//! How a result reaches an `on_return` that awaits.
//!
//! To prove a future `Send`, rustc forgets its lifetimes, even `'static`, and then looks for the impl
//! behind each future that it holds. One for `Box<dyn Error>` would be "not general enough". So that
//! impl names the context and the error by *keys*: `()` for a type that the machine fixes, and the
//! type itself for one that it leaves open.

use core::convert::Infallible;

use crate::machine::Machine;
use crate::private::results::unexpected_result;
use crate::slots::Beneath;
use crate::step::Step;

/// Leads from a type to its key, and back.
pub trait Keys: Machine {
    type KeyOfContext<C: ?Sized>: ?Sized;
    type KeyOfError<E>;
    type ContextOfKey<K: ?Sized>: ?Sized;
    type ErrorOfKey<K>;
}

type ContextKey<M, C> = <M as Keys>::KeyOfContext<C>;
type ErrorKey<M, E> = <M as Keys>::KeyOfError<E>;

/// What `Deliver` has, for the context and the error with these keys.
pub trait Futures<C: ?Sized, E>: Keys {
    fn deliver(
        top: &mut Option<Self>,
        cx: &mut Self::ContextOfKey<C>,
        result: Self::StepPayload,
        below: Beneath<'_, Self>,
    ) -> impl Future<Output = Result<Step<Self>, Self::ErrorOfKey<E>>>;

    fn go_on(
        _: &mut Option<Self>,
        _: &mut Self::ContextOfKey<C>,
        _frame: Option<Self::StepPayload>,
        _result: Option<Self::StepPayload>,
        _: Beneath<'_, Self>,
    ) -> impl Future<Output = Result<Step<Self>, Self::ErrorOfKey<E>>> {
        core::future::poll_fn(|_| unexpected_result())
    }
}

/// `Deliver`, in a machine with the option `async`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `async`, or has an `error` that this call cannot return",
    label = "this awaits any `on_return`",
    note = "use `drive`, or add `async` to the `#[state_machine(..)]` of `{Self}`",
    note = "if `{Self}` has an `error`, use `try_drive_async`, with a closure that returns that type"
)]
#[doc(hidden)]
pub trait DeliverAsync<C: ?Sized, E = Infallible>:
    Keys<ContextOfKey<ContextKey<Self, C>> = C, ErrorOfKey<ErrorKey<Self, E>> = E>
    + Futures<ContextKey<Self, C>, ErrorKey<Self, E>>
{
}
