//! Moves a state into and out of its variant.

use crate::Machine;

/// Implemented once for each state, so it has as few bodies for rustc to check as will do.
///
/// Its names are in scope wherever a user writes a bound, so they are ones that no user would pick.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{M}`",
    label = "only `#[state_machine]` makes a type a state",
    note = "add a variant for `{Self}` to `{M}`"
)]
#[doc(hidden)]
pub trait Variant<M: Machine>: Sized {
    const VARIANT: Parts<Self, M>;
    const HAS_RESULT: bool = false;

    fn from_variant(any: Access<'_, M>) -> Access<'_, Self>;

    #[inline]
    fn cancel_result() -> Option<M::Result> {
        None
    }
}

/// A variant's id and constructor.
#[doc(hidden)]
pub type Parts<S, M> = (<M as Machine>::Id, fn(S) -> M);

#[doc(hidden)]
pub enum Access<'a, T> {
    Ref(&'a T),
    Mut(&'a mut T),
    Owned(T),
    Missing,
}

#[doc(hidden)]
#[inline(always)]
pub fn wrap<S: Variant<M>, M: Machine>(state: S) -> M {
    (const { S::VARIANT.1 })(state)
}

#[inline]
pub(crate) fn peek<S: Variant<M>, M: Machine>(any: &M) -> Option<&S> {
    match S::from_variant(Access::Ref(any)) {
        Access::Ref(state) => Some(state),
        _ => None,
    }
}

#[inline]
pub(crate) fn peek_mut<S: Variant<M>, M: Machine>(any: &mut M) -> Option<&mut S> {
    match S::from_variant(Access::Mut(any)) {
        Access::Mut(state) => Some(state),
        _ => None,
    }
}

pub(crate) fn take<S: Variant<M>, M: Machine>(any: M) -> Option<S> {
    match S::from_variant(Access::Owned(any)) {
        Access::Owned(state) => Some(state),
        _ => None,
    }
}
