//! Moves a state into and out of its variant.

use core::ops::Deref;

use crate::machine::Machine;

/// Lets `Next<Self>` leave out the machine. rustc prints this name when two machines claim a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not belong to exactly one machine",
    label = "cannot tell which machine is meant",
    note = "to make `{Self}` a state, wrap it in a variant of the same name, or in one with `#[state(type = {Self})]`",
    note = "in a `shared` state, a generic machine or generic code, name the enum: `Next<Self, Screen>`"
)]
#[doc(hidden)]
pub trait StateNotMarkedShared {
    type Machine;
}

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
    fn cancel_result() -> Option<M::StepPayload> {
        None
    }

    /// This state, if the payload is a path that has it.
    #[inline]
    fn peek_in_payload(_: &M::StepPayload) -> Option<&Self> {
        None
    }
}

#[doc(hidden)]
pub struct Parts<S, M: Machine> {
    pub id: M::Id,
    pub wrap: fn(S) -> M,
}

#[doc(hidden)]
pub enum Access<'a, T> {
    Mut(&'a mut T),
    Ref(&'a T),
    Owned(T),
    Missing,
}

#[doc(hidden)]
#[inline(always)]
pub fn wrap<S: Variant<M>, M: Machine>(state: S) -> M {
    (const { S::VARIANT.wrap })(state)
}

/// The constructor of a variant that holds a `Box`, as one that takes the state.
#[doc(hidden)]
#[inline(always)]
pub fn boxed<B: Deref<Target: Variant<M>>, M: Machine>(_: fn(B) -> M) -> fn(B::Target) -> M {
    wrap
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

#[doc(hidden)]
pub fn unwrap<S: Variant<M>, M: Machine>(any: M) -> S {
    match S::from_variant(Access::Owned(any)) {
        Access::Owned(state) => state,
        _ => unreachable!("a state is taken only out of its own variant"),
    }
}
