//! Moves a state into and out of its variant.

use core::mem;
use core::ops::Deref;

use crate::machine::{Access, Machine, State};

#[doc(hidden)]
#[inline(always)]
pub fn wrap<S: State<M>, M: Machine>(state: S) -> M {
    (const { S::VARIANT.1 })(state)
}

/// The constructor of a variant that holds a `Box`, as one that takes the state.
#[doc(hidden)]
#[inline(always)]
pub fn boxed<B: Deref<Target: State<M>>, M: Machine>(_: fn(B) -> M) -> fn(B::Target) -> M {
    wrap
}

/// Moves a state with no fields out of its variant, which spares rustc an arm for that. One value
/// stands for the other, so just one of the two is ever dropped.
#[doc(hidden)]
#[inline(always)]
pub fn fieldless<'a, S, M>(any: Access<'a, M>, twin: S) -> Access<'a, S> {
    if let Access::Owned(original) = any {
        mem::forget(original);
        return Access::Owned(twin);
    }
    mem::forget(twin);
    Access::Missing
}

#[inline]
pub(crate) fn peek<S: State<M>, M: Machine>(any: &M) -> Option<&S> {
    if let Access::Ref(state) = S::from_variant(Access::Ref(any)) { Some(state) } else { None }
}

#[inline]
pub(crate) fn peek_mut<S: State<M>, M: Machine>(any: &mut M) -> Option<&mut S> {
    if let Access::Mut(state) = S::from_variant(Access::Mut(any)) { Some(state) } else { None }
}

#[inline(always)]
pub(crate) fn downcast<S: State<M>, M: Machine>(any: &mut M) -> &mut S {
    let Access::Mut(state) = S::from_variant(Access::Mut(any)) else { another_state() };
    state
}

pub(crate) fn unwrap<S: State<M>, M: Machine>(any: M) -> S {
    let Access::Owned(state) = S::from_variant(Access::Owned(any)) else { another_state() };
    state
}

#[cold]
pub(crate) fn another_state() -> ! {
    unreachable!("the slot holds the state that was just found there")
}
