//! The bounds for generic code. The macro implements one for each option of a state, and each carries
//! the message for the mistake of lacking it.

use crate::machine::{Implies, Machine, State};
use crate::private::due::{DueFrom, HasResult};
use crate::private::results::{Return, Returning};

/// A state with `push(T)`.
///
/// ```
#[doc = example_machine!()]
/// fn ask<S: CanPush<Confirm, Screen>>() -> Next<S, Screen> {
///     Next::push(Confirm)
/// }
///
/// assert_eq!(ask::<Bag>().target(), Some(ScreenId::Confirm));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not push `{T}`",
    label = "this edge is not declared",
    note = "if `{T}` is a state, add `push({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
    note = "an `interrupt` opens with `Next::interrupt`, and an edge declared with `call` is taken with `call!`",
    note = "pass a state as its own struct, never as a `{M}`, an id or a `Box`; to choose one at run time, write `Next::push` in each branch"
)]
pub trait CanPush<T, M>: State<M> + Implies<T, Is: State<M>> {}

/// A state with `replace(T)`.
///
/// ```
#[doc = example_machine!()]
/// fn start<S: CanReplace<Field, Screen>>() -> Next<S, Screen> {
///     Next::replace(Field { steps: 0 })
/// }
///
/// assert_eq!(start::<Title>().target(), Some(ScreenId::Field));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not be replaced by `{T}`",
    label = "this edge is not declared",
    note = "if `{T}` is a state, add `replace({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
    note = "pass a state as its own struct, never as a `{M}`, an id or a `Box`; to choose one at run time, write `Next::replace` in each branch"
)]
pub trait CanReplace<T, M>: State<M> + Implies<T, Is: State<M>> {}

/// A state with `reset(T)`.
///
/// ```
#[doc = example_machine!()]
/// fn give_up<S: CanReset<Title, Screen>>() -> Next<S, Screen> {
///     Next::reset(Title)
/// }
///
/// assert_eq!(give_up::<Pause>().target(), Some(ScreenId::Title));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not reset the stack to `{T}`",
    label = "this edge is not declared",
    note = "if `{T}` is a state, add `reset({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
    note = "pass a state as its own struct, never as a `{M}`, an id or a `Box`; to choose one at run time, write `Next::reset` in each branch"
)]
pub trait CanReset<T, M>: State<M> + Implies<T, Is: State<M>> {}

/// A state with `pop_to(T)`.
///
/// ```
#[doc = example_machine!()]
/// fn close_menus<S: CanPopTo<Field, Screen>>() -> Next<S, Screen> {
///     Next::pop_to::<Field>()
/// }
///
/// assert_eq!(close_menus::<Confirm>().target(), Some(ScreenId::Field));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not pop to `{T}`",
    label = "this edge is not declared",
    note = "add `pop_to({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
)]
pub trait CanPopTo<T, M>: State<M> + Implies<T, Is: State<M>> {}

/// A state with `within(T)`.
///
/// ```
#[doc = example_machine!()]
/// fn steps<S: Within<Field, Screen>>(mut below: Below<'_, S, Screen>) -> u32 {
///     below.within::<Field>().steps
/// }
///
/// assert_eq!(steps::<Bag>(Below::new(&mut [Field { steps: 4 }.into()])), 4);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared to be within `{T}`",
    label = "`{T}` may not be on the stack",
    note = "add `within({T})` to the `#[state(..)]` of `{Self}` in `{M}`, or use `get_mut`, which returns an `Option`"
)]
pub trait Within<T, M>: State<M> + Implies<T, Is: State<M>> {}

/// A state without `returns`, which may pop with no result.
///
/// ```
#[doc = example_machine!()]
/// fn close<S: CanPop<M>, M>() -> Next<S, M> {
///     Next::pop()
/// }
///
/// assert_eq!(close::<Bag, Screen>().kind(), TransitionKind::Pop);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not pop without a result",
    label = "the state below may be waiting for one",
    note = "in a state that has `returns`, use `Next::pop_with(value)`, or give it `cancel = value` and use `Next::back()`",
    note = "`Next::pop()` is only for a state that is known to have no `returns`, so a trait's default method uses `Next::back()`"
)]
pub trait CanPop<M>: State<M> {}

/// A state with `initial`.
///
/// ```
#[doc = example_machine!()]
/// fn launch(game: &mut Game, first: impl Initial<Screen>) -> ScreenStack {
///     ScreenStack::new(game, first)
/// }
///
/// assert_eq!(launch(game, Title).to_string(), "Title");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an initial state of `{M}`",
    label = "the stack cannot start here",
    note = "add `initial` to the `#[state(..)]` of `{Self}` in `{M}`",
    note = "a state is passed as its own struct, never as a variant of `{M}`, an id or a `Box`"
)]
pub trait Initial<M>: State<M> {}

/// A state with `interrupt`.
///
/// ```
#[doc = example_machine!()]
/// fn show(stack: &mut ScreenStack, game: &mut Game, state: impl Interrupt<Screen>) -> bool {
///     stack.interrupt(game, state).is_ok()
/// }
///
/// assert!(show(&mut ScreenStack::new(game, Title), game, Pause));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an interrupt",
    label = "it may not be pushed over just any state",
    note = "add `interrupt` to the `#[state(..)]` of `{Self}`",
    note = "a state is passed as its own struct, never as a variant of the enum, an id or a `Box`"
)]
pub trait Interrupt<M>: State<M> {}

/// A state with `push(A > B)`, where `P` is the tuple `(A, B)`.
///
/// ```
#[doc = example_machine!()]
/// fn discard<S: CanPushPath<(Bag, Confirm), Screen>>() -> Next<S, Screen> {
///     Next::push_path((Bag, Confirm))
/// }
///
/// assert_eq!(discard::<Field>().state(), Some(&Confirm));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not push the path `{P}`",
    label = "this path is not declared",
    note = "for the tuple `(A, B)`, add `push(A > B)` to the `#[state(..)]` of `{Self}` in `{M}`; for one state, use `Next::push`"
)]
pub trait CanPushPath<P, M: Machine>: State<M> {
    #[doc(hidden)]
    fn wrap_push_path(path: P) -> M::StepPayload;
}

/// A state with `replace(A > B)`, where `P` is the tuple `(A, B)`.
///
/// ```
#[doc = example_machine!()]
/// fn start<S: CanReplacePath<(Field, Bag), Screen>>() -> Next<S, Screen> {
///     Next::replace_path((Field { steps: 0 }, Bag))
/// }
///
/// assert_eq!(start::<Title>().state(), Some(&Bag));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not be replaced by the path `{P}`",
    label = "this path is not declared",
    note = "for the tuple `(A, B)`, add `replace(A > B)` to the `#[state(..)]` of `{Self}` in `{M}`; for one state, use `Next::replace`"
)]
pub trait CanReplacePath<P, M: Machine>: State<M> {
    #[doc(hidden)]
    fn wrap_replace_path(path: P) -> M::StepPayload;
}

/// A state with `reset(A > B)`, where `P` is the tuple `(A, B)`.
///
/// ```
#[doc = example_machine!()]
/// fn retry<S: CanResetPath<(Field, Bag), Screen>>() -> Next<S, Screen> {
///     Next::reset_path((Field { steps: 0 }, Bag))
/// }
///
/// assert_eq!(retry::<Pause>().state(), Some(&Bag));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not reset the stack to the path `{P}`",
    label = "this path is not declared",
    note = "for the tuple `(A, B)`, add `reset(A > B)` to the `#[state(..)]` of `{Self}` in `{M}`; for one state, use `Next::reset`"
)]
pub trait CanResetPath<P, M: Machine>: State<M> {
    #[doc(hidden)]
    fn wrap_reset_path(path: P) -> M::StepPayload;
}

/// A state with `returns = T`.
///
/// One impl with this bound handles every child that returns a `T`:
///
/// ```
/// # use state_stack::{Next, Returns, state_machine};
/// #[state_machine(driven)]
/// enum Screen {
///     #[state(initial, push(Buy, Sell))]
///     Shop { deals: u32 },
///     #[state(returns = bool)]
///     Buy,
///     #[state(returns = bool)]
///     Sell,
/// }
///
/// impl<C: Returns<bool, Screen>> ScreenOnReturn<C> for Shop {
///     fn on_return(&mut self, agreed: bool) -> Next<Self> {
///         self.deals += u32::from(agreed);
///         Next::stay()
///     }
/// }
///
/// let mut stack = ScreenStack::from_states([Shop { deals: 0 }.into(), Sell.into()])?;
/// stack.drive(|_: &mut Sell| Next::pop_with(true));
/// assert_eq!(stack.get::<Shop>().unwrap().deals, 1);
/// # Ok::<(), state_stack::InvalidStack>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not return `{T}`",
    label = "not the result that `{Self}` declares",
    note = "use the type that its `returns` names, or put `returns = {T}` in the `#[state(..)]` of `{Self}` in `{M}`"
)]
pub trait Returns<T, M>: State<M> + PopsWith<T, M> + Returning<M, ReturnedValue = T> {}

#[diagnostic::do_not_recommend]
impl<S: PopsWith<T, M> + Returning<M, ReturnedValue = T>, T, M> Returns<T, M> for S {}

/// The half of [`Returns`] that a sender needs. A machine with errors grants it for every `T`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not return `{T}`",
    label = "`{Self}` declares no result",
    note = "use `Next::pop()`, or add `returns = {T}` to the `#[state(..)]` of `{Self}` in `{M}`"
)]
pub trait PopsWith<T, M>: State<M> + Return<M, T> {}

impl<S: HasResult<M, Due: DueFrom<S, T, M>>, T, M> PopsWith<T, M> for S {}

/// A machine with `output = T`.
///
/// ```
#[doc = example_machine!()]
/// fn output_or_default<M: HasOutput<T>, T: Default>(stack: &mut Stack<M>) -> T {
///     stack.take_output().unwrap_or_default()
/// }
///
/// let mut stack = ScreenStack::new(game, Title);
/// stack.drive(game, |_: &mut Title, _| Next::quit_with(2));
/// assert_eq!(output_or_default(&mut stack), 2);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not have the output `{T}`",
    label = "not the output that `{Self}` declares",
    note = "quit with the type that its `output` names, or put `output = {T}` in the `#[state_machine(..)]` of `{Self}`"
)]
pub trait HasOutput<T>: Machine {
    #[doc(hidden)]
    fn wrap_output(value: T) -> Self::StepPayload;
    #[doc(hidden)]
    fn unwrap_output(any: Self::StepPayload) -> Option<T>;
}

/// [`HasOutput`], with a message for a caller who has not said which type it expects.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no output of this type to take",
    label = "this needs one",
    note = "add `output = Type` to the `#[state_machine(..)]` of `{Self}`, and end it with `Next::quit_with`"
)]
pub trait LeavesOutput<T>: HasOutput<T> {}

#[diagnostic::do_not_recommend]
impl<M: HasOutput<T>, T> LeavesOutput<T> for M {}
