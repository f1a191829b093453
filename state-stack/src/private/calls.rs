//! What a method with a `call!` is made of. The enum's macro and the impl's macro meet in these traits.

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::machine::Machine;
use crate::next::{Next, calling};
use crate::slots::Beneath;

/// A state with a marked impl. A second such impl conflicts, and rustc's error shows this name.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `call` or `script`, but no impl in which to call",
    label = "this needs one",
    note = "put `#[state_machine({M})]` on the impl of `{Self}` that has the `call!`",
    note = "for a script, that is `impl {Self}`, with a method `run`"
)]
pub trait MarkOneImplForEachState<M, const ARE_MARKED: bool = true> {
    /// An enum with a variant for each call.
    type Frame;
}

/// With a constant from [`is_marked`] as the last argument, a missing impl is one error, in that
/// constant. rustc then lets this type fit anywhere.
pub type FrameOf<S, M, const ARE_MARKED: bool = true> =
    <S as MarkOneImplForEachState<M, ARE_MARKED>>::Frame;

#[must_use]
pub const fn is_marked<S: MarkOneImplForEachState<M>, M>() -> bool {
    true
}

/// Names the state at this position among the variants, which an impl may be unable to spell.
pub trait Callee<const POSITION: usize> {
    type State;
    type Result;
}

pub type Called<M, const POSITION: usize> = <M as Callee<POSITION>>::State;
pub type ResultOf<M, const POSITION: usize> = <M as Callee<POSITION>>::Result;

/// Names the machine's `error` in the same way.
pub trait Fails {
    type Error;
}

pub type ErrorOf<M> = <M as Fails>::Error;

/// A state with `call(T)`, which gives an `R`.
pub trait CanCall<T, R, M: Machine> {
    type Frame;

    fn wrap_call(state: T, frame: Self::Frame) -> M::StepPayload;
    fn unwrap_result(result: Option<M::StepPayload>) -> R;
}

pub struct Call<S, M, const POSITION: usize>(PhantomData<(S, M)>);

impl<S, M, const POSITION: usize> Call<S, M, POSITION>
where
    S: CanCall<M::State, M::Result, M>,
    M: Machine + Callee<POSITION>,
{
    #[inline(always)]
    pub fn start(state: M::State, frame: S::Frame) -> Next<S, M> {
        calling(S::wrap_call(state, frame))
    }

    #[inline(always)]
    pub fn result(result: Option<M::StepPayload>) -> M::Result {
        S::unwrap_result(result)
    }
}

/// A call returns only if this holds. To rustc's checks and lints the method then seems to go on.
pub const WAITS: bool = true;

#[inline(always)]
pub fn infallible<T>(outcome: Result<T, Infallible>) -> T {
    let Ok(value) = outcome;
    value
}

#[inline(always)]
pub fn reborrow<'a, M>(below: &'a mut Beneath<'_, M>) -> Beneath<'a, M> {
    Beneath { slots: below.slots, passed_over: below.passed_over.clone() }
}

/// Stands for a value in code that never runs.
#[cold]
pub fn never<T>() -> T {
    unreachable!("rustc has checked that the method does not come here")
}
