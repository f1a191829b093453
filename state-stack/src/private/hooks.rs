//! The user's functions that run during a transition.

use crate::machine::Machine;
use crate::presence::Presence;
use crate::private::results::unexpected_result;
use crate::slots::Beneath;
use crate::step::Step;
use crate::transition::{Transition, TransitionKind};

/// Names the context. It is a parameter because an associated type could not have free lifetimes.
#[diagnostic::on_unimplemented(
    message = "`{C}` is not the context of `{Self}`",
    label = "expected the context here",
    note = "the first argument after `self` is `&mut` of the type that `context = ..` names on `{Self}`"
)]
#[doc(hidden)]
pub trait Context<C: ?Sized>: Machine {
    const OBSERVED: bool = false;
    const RETIRES: bool = false;

    #[inline]
    fn observe(_: &mut C, _: Transition<Self::Id>) {}
    #[inline]
    fn retire(_: &mut C, _: Self, _: TransitionKind) {}

    /// The question of this state's guard, if it has one and that objects.
    #[inline]
    fn ask(_: &Self, _: &C) -> Option<Self> {
        None
    }

    /// `Deliver::go_on`, for the scripts that can run when a stack starts.
    #[inline]
    fn go_on_at_once(
        _: &mut Option<Self>,
        _: &mut C,
        _frame: Option<Self::StepPayload>,
        _result: Option<Self::StepPayload>,
        _: Beneath<'_, Self>,
    ) -> Step<Self> {
        unexpected_result()
    }

    /// Runs the hooks that bring the stacks inside this state to `Presence`.
    #[inline]
    fn lead_nested(_: &mut Self, _: &mut C, _: Presence) {}
}

/// The hooks, from the trait that has the transition methods.
///
/// A second such trait implements this again, and all that rustc's error can show is this name.
#[doc(hidden)]
pub trait KeepTransitionsAndHooksInOneTrait<C: ?Sized>: Context<C> {
    const HAS_HOOKS: bool = false;
    /// Without this, the hooks get no slots.
    const HOOKS_TAKE_BELOW: bool = false;

    #[inline]
    fn enter(_: &mut Self, _: &mut C, _: Beneath<'_, Self>) {}
    #[inline]
    fn exit(_: &mut Self, _: &mut C, _: Beneath<'_, Self>) {}
    #[inline]
    fn pause(_: &mut Self, _: &mut C, _: Beneath<'_, Self>) {}
    #[inline]
    fn resume(_: &mut Self, _: &mut C, _: Beneath<'_, Self>) {}
}

/// That trait under a name fit for a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no transition methods, so its stack cannot run",
    label = "this needs them",
    note = "write a trait with `#[state_machine({Self})]` and a `#[transition]` method, or add `driven` to the enum's `#[state_machine(..)]`"
)]
#[doc(hidden)]
pub trait Hooks<C: ?Sized>: KeepTransitionsAndHooksInOneTrait<C> {}

#[diagnostic::do_not_recommend]
impl<M: KeepTransitionsAndHooksInOneTrait<C>, C: ?Sized> Hooks<C> for M {}

/// A hook's function, which can name a context that the header of an impl cannot.
#[diagnostic::on_unimplemented(
    message = "the hooks of `{M}` do not take its context `{C}`",
    label = "this needs them to",
    note = "the first argument after `self` is `&mut` of the type that `context = ..` names on `{M}`"
)]
#[doc(hidden)]
pub trait Hook<M, C: ?Sized> {
    fn run(self, state: &mut M, cx: &mut C, below: Beneath<'_, M>);
}

#[diagnostic::do_not_recommend]
impl<F: FnOnce(&mut M, &mut C, Beneath<'_, M>), M, C: ?Sized> Hook<M, C> for F {
    #[inline(always)]
    fn run(self, state: &mut M, cx: &mut C, below: Beneath<'_, M>) {
        self(state, cx, below);
    }
}
