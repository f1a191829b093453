//! Standard bounds under other names, so that lacking one gives a message in our terms.

/// `From`, with a message about `error = ..`.
#[diagnostic::on_unimplemented(
    message = "this method's error `{Self}` does not convert from `{E}`, the machine's `error`",
    label = "an error from `on_return` comes out of this method",
    note = "return `{E}` as the error, or add `impl From<{E}> for {Self}`"
)]
pub trait FromMachineError<E>: From<E> {}

#[diagnostic::do_not_recommend]
impl<E, F: From<E>> FromMachineError<E> for F {}

/// `Result<(), E>` under any name, with a message about methods that reach several states.
#[diagnostic::on_unimplemented(
    message = "this method calls several states, so there is no one `{Self}` to return",
    label = "expected no return type, or `Result<(), E>`",
    note = "collect values through a `&mut` argument"
)]
#[doc(hidden)]
pub trait UnitResult {
    const OK: Self;

    fn is_err(&self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<E> UnitResult for Result<(), E> {
    const OK: Self = Ok(());

    #[inline]
    fn is_err(&self) -> bool {
        self.is_err()
    }
}

/// `Clone`, with a message about methods that reach several states.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Clone`, but this argument goes to several states",
    label = "each state gets a clone",
    note = "pass it by reference, or implement `Clone` for `{Self}`"
)]
pub trait CloneForEachState: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> CloneForEachState for T {}

#[inline]
#[doc(hidden)]
pub fn clone_argument<T: CloneForEachState>(argument: &T) -> T {
    argument.clone()
}
