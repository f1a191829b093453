//! The bounds for a host that knows no particular machine.

use core::convert::Infallible;
use core::ops::Deref;

use crate::engine::output::HoldsOutput;
use crate::generic_stack::HasStack;
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::stack::Stack;

/// A machine that can run with the context `C`, and whose `on_return` fails with `E`.
///
/// With this bound, generic code calls every member of [`GenericStack`](crate::GenericStack). `C` is
/// `()` for a machine with no context. One with no `error` has the bound for every `E`.
///
/// ```
#[doc = example_machine!()]
/// fn start_and_quit<M: Drive<C>, C, S: Initial<M>>(cx: &mut C, first: S) -> Option<Status> {
///     let mut stack = M::empty_stack();
///     stack.reset(cx, first);
///     stack.drive(cx, |_: &mut S, _| Next::quit())
/// }
///
/// assert_eq!(start_and_quit::<Screen, _, _>(game, Title), Some(Status::Finished));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be driven with the context `{C}` and the error `{E}`",
    label = "this moves its stack",
    note = "a machine with no transition trait needs `#[state_machine(driven)]`",
    note = "its `context` must be `{C}`, and its `error`, if it has one, `{E}`"
)]
pub trait Drive<C: ?Sized = (), E = Infallible>: HasStack + Hooks<C> + Deliver<C, E> {}

#[diagnostic::do_not_recommend]
impl<M: HasStack + Hooks<C> + Deliver<C, E>, C: ?Sized, E> Drive<C, E> for M {}

/// Leads from a generated stack back to its machine, so that callers need not name that.
///
/// ```
#[doc = example_machine!()]
/// fn machine_name<S: IsStack>(_: &S) -> &'static str {
///     S::Machine::GRAPH.name()
/// }
///
/// assert_eq!(machine_name(&ScreenStack::new(game, Title)), "Screen");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the stack of a machine",
    label = "expected a stack, such as the `ScreenStack` that `#[state_machine]` makes for `Screen`"
)]
pub trait IsStack: Sized {
    /// `Screen` for `ScreenStack`.
    type Machine: HasStack<Stack = Self>;
}

#[diagnostic::do_not_recommend]
impl<S, M, L, const CONTEXT: bool> IsStack for S
where
    S: Deref<Target = Stack<M, L, CONTEXT>>,
    M: HasStack<Stack = S>,
{
    type Machine = M;
}

/// A machine with `output = T`, for generic code.
///
/// ```
#[doc = example_machine!()]
/// fn output_or_default<M: HasOutput<T>, T: Default>(stack: &mut M::Stack) -> T {
///     M::take_output_of(stack).unwrap_or_default()
/// }
///
/// let mut stack = ScreenStack::new(game, Title);
/// stack.drive(game, |_: &mut Title, _| Next::quit_with(2));
/// assert_eq!(output_or_default::<Screen, _>(&mut stack), 2);
/// ```
pub trait HasOutput<T>: HasStack {
    /// The stack's [`take_output`](crate::GenericStack::take_output).
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::take_output_of(&mut ScreenStack::new(game, Title)), None);
    /// ```
    fn take_output_of(stack: &mut Self::Stack) -> Option<T>;
}

impl<M: HasStack<StackSlots: HoldsOutput<M, T>>, T> HasOutput<T> for M {
    fn take_output_of(stack: &mut M::Stack) -> Option<T> {
        stack.take_output()
    }
}

/// What a listener is given for this stack, for as long as the stack is not moved.
#[cfg(feature = "__listen")]
pub fn address_of<M: HasStack>(stack: &M::Stack) -> usize {
    stack.engine.address()
}
