//! The traits that generated code implements, and through which the runtime knows a machine.

use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::graph::{Row, graph};
use crate::{Graph, Transition};

/// An enum with [`#[state_machine]`](crate::state_machine) on it. Only the macro implements this.
///
/// ```
#[doc = example_machine!()]
/// fn opens<S, M: Machine>(next: &Next<S, M>, state: M::Id) -> bool {
///     next.target() == Some(state)
/// }
///
/// assert!(opens(&Next::<Field>::push(Bag), ScreenId::Bag));
/// ```
pub trait Machine: Sized {
    /// The fieldless twin of the enum: `ScreenId` for `Screen`.
    type Id: Copy + Ord + Hash + Debug + Display + 'static;

    /// Any state's result.
    #[doc(hidden)]
    type Result;

    #[doc(hidden)]
    const ENUM_NAME: &'static str;

    #[doc(hidden)]
    const GRAPH_ROWS: &'static [Row<Self::Id>];

    #[doc(hidden)]
    const GRAPH: Graph<Self::Id> = graph(Self::ENUM_NAME, Self::GRAPH_ROWS);

    #[doc(hidden)]
    fn id_of(state: &Self) -> Self::Id;

    #[doc(hidden)]
    #[inline]
    fn is_overlay(_: &Self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn is_interrupt(_: &Self) -> bool {
        false
    }
}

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

/// Names the context. It is a parameter because an associated type could not have free lifetimes.
#[diagnostic::on_unimplemented(
    message = "`{C}` is not the context of `{Self}`",
    label = "expected the context here",
    note = "the first argument after `self` is `&mut` of the type that `context = ..` names on `{Self}`"
)]
#[doc(hidden)]
pub trait Context<C: ?Sized>: Machine {
    const OBSERVED: bool = false;

    #[inline]
    fn observe(_: &mut C, _: Transition<Self::Id>) {}
}

/// The hooks, from the trait that has the transition methods.
///
/// A second such trait implements this again, and all that rustc's error can show is this name.
#[doc(hidden)]
pub trait KeepTransitionsAndHooksInOneTrait<C: ?Sized>: Context<C> {
    const HAS_HOOKS: bool = false;

    #[inline]
    fn enter(_: &mut Self, _: &mut C) {}
    #[inline]
    fn exit(_: &mut Self, _: &mut C) {}
    #[inline]
    fn pause(_: &mut Self, _: &mut C) {}
    #[inline]
    fn resume(_: &mut Self, _: &mut C) {}
}

/// That trait under a name fit for a bound.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no transition methods, so its stack cannot run",
    label = "this needs them",
    note = "write a trait with `#[state_machine({Self})]` and a `#[transition]` method"
)]
#[doc(hidden)]
pub trait Hooks<C: ?Sized>: KeepTransitionsAndHooksInOneTrait<C> {}

#[diagnostic::do_not_recommend]
impl<M: KeepTransitionsAndHooksInOneTrait<C>, C: ?Sized> Hooks<C> for M {}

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

/// Passes a type through a `where` clause, so that an associated type can be less visible than
/// its impl: a `pub` state in a private enum, or a private result in a `pub` one.
#[doc(hidden)]
pub trait Itself {
    type Is;
}

impl<T> Itself for T {
    type Is = T;
}
