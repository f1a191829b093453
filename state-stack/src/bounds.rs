//! The bounds for generic code. Each is sealed by a hidden twin in [`grant`], which the macro
//! implements, and each carries the message for the mistake of lacking it.

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::machine::Machine;
use crate::private::due::{DueFrom, DueTo, HasResult, Receives};
use crate::private::grant::{self, Implies};
use crate::private::results::Returning;
use crate::private::variant::Variant;

/// A state of the machine `M`.
///
/// This and the other bounds are sealed: the options in `#[state(..)]` are the only way to get them.
///
/// ```
#[doc = example_machine!()]
/// fn is_open<S: State<Screen>>(stack: &ScreenStack) -> bool {
///     stack.get::<S>().is_some()
/// }
///
/// assert!(is_open::<Title>(&ScreenStack::new(game, Title)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{M}`",
    label = "not a state",
    note = "use the type of one of the variants of `{M}`, or add a variant for `{Self}`"
)]
pub trait State<M>: Implies<M, Is: Machine> + Variant<M> {}

#[diagnostic::do_not_recommend]
impl<S: Variant<M>, M: Machine> State<M> for S {}

macro_rules! edge_bounds {
    ($($(#[$attr:meta])* $name:ident: $grant:ident;)*) => {$(
        $(#[$attr])*
        pub trait $name<T, M>: State<M> + Implies<T, Is: State<M>> + grant::$grant<M, T> {}

        #[diagnostic::do_not_recommend]
        impl<S: grant::$grant<M, T> + State<M>, T: State<M>, M> $name<T, M> for S {}
    )*};
}

edge_bounds! {
    /// A state with `push(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn ask<S: CanPush<Confirm, Screen>>() -> Next<S, Screen> {
    ///     Next::push(Confirm)
    /// }
    /// # let _ = ask::<Bag>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not push `{T}`",
        label = "this edge is not declared",
        note = "if `{T}` is a state, add `push({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "pass a state as its own struct, never as a `{M}`, an id or a `Box`; to choose one at run time, write `Next::push` in each branch"
    )]
    CanPush: Push;

    /// A state with `replace(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn start<S: CanReplace<Field, Screen>>() -> Next<S, Screen> {
    ///     Next::replace(Field { steps: 0 })
    /// }
    /// # let _ = start::<Title>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not be replaced by `{T}`",
        label = "this edge is not declared",
        note = "if `{T}` is a state, add `replace({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "pass a state as its own struct, never as a `{M}`, an id or a `Box`; to choose one at run time, write `Next::replace` in each branch"
    )]
    CanReplace: Replace;

    /// A state with `reset(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn give_up<S: CanReset<Title, Screen>>() -> Next<S, Screen> {
    ///     Next::reset(Title)
    /// }
    /// # let _ = give_up::<Pause>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not reset the stack to `{T}`",
        label = "this edge is not declared",
        note = "if `{T}` is a state, add `reset({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "pass a state as its own struct, never as a `{M}`, an id or a `Box`; to choose one at run time, write `Next::reset` in each branch"
    )]
    CanReset: Reset;

    /// A state with `pop_to(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn close_menus<S: CanPopTo<Field, Screen>>() -> Next<S, Screen> {
    ///     Next::pop_to::<Field>()
    /// }
    /// # let _ = close_menus::<Confirm>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not pop to `{T}`",
        label = "this edge is not declared",
        note = "add `pop_to({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
    )]
    CanPopTo: PopTo;

    /// A state with `within(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn walk<S: Within<Field, Screen>>(mut below: Below<'_, S, Screen>) {
    ///     below.within::<Field>().steps += 1;
    /// }
    /// # walk::<Bag>(Below::new(&mut [Field { steps: 0 }.into()]));
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not declared to be within `{T}`",
        label = "`{T}` may not be on the stack",
        note = "add `within({T})` to the `#[state(..)]` of `{Self}` in `{M}`, or use `get_mut`, which returns an `Option`"
    )]
    Within: Within;
}

macro_rules! state_bounds {
    ($($(#[$attr:meta])* $name:ident: $grant:ident;)*) => {$(
        $(#[$attr])*
        pub trait $name<M>: State<M> + grant::$grant<M> {}

        #[diagnostic::do_not_recommend]
        impl<S: grant::$grant<M> + State<M>, M> $name<M> for S {}
    )*};
}

state_bounds! {
    /// A state without `returns`, which may pop with no result.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn close<S: CanPop<M>, M>() -> Next<S, M> {
    ///     Next::pop()
    /// }
    /// # let _: Next<Bag> = close();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not pop without a result",
        label = "the state below may be waiting for one",
        note = "use `Next::back()`, which every state may, or `Next::pop_with(value)` in a state that has `returns`",
        note = "`Next::pop()` is only for a state that is known to have no `returns`, so not for a trait's default method"
    )]
    CanPop: Pop;

    /// A state with `initial`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn launch(game: &mut Game, first: impl Initial<Screen>) -> ScreenStack {
    ///     ScreenStack::new(game, first)
    /// }
    /// # launch(game, Title);
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not an initial state of `{M}`",
        label = "the stack cannot start here",
        note = "add `initial` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "a state is passed as its own struct, never as a variant of `{M}`, an id or a `Box`"
    )]
    Initial: Initial;

    /// A state with `interrupt`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn show(stack: &mut ScreenStack, game: &mut Game, state: impl Interrupt<Screen>) -> bool {
    ///     stack.interrupt(game, state).is_ok()
    /// }
    /// # assert!(show(&mut ScreenStack::new(game, Title), game, Pause));
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not an interrupt of `{M}`",
        label = "it may not be pushed over just any state",
        note = "add `interrupt` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "a state is passed as its own struct, never as a variant of `{M}`, an id or a `Box`"
    )]
    Interrupt: Interrupt;
}

macro_rules! path_bounds {
    ($($(#[$attr:meta])* $name:ident: $grant:ident;)*) => {$(
        $(#[$attr])*
        pub trait $name<P, M: Machine>: State<M> + grant::$grant<M, P> {}

        #[diagnostic::do_not_recommend]
        impl<S: grant::$grant<M, P> + State<M>, P, M: Machine> $name<P, M> for S {}
    )*};
}

path_bounds! {
    /// A state with `push(A > B)`, where `P` is the tuple `(A, B)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn discard<S: CanPushPath<(Bag, Confirm), Screen>>() -> Next<S, Screen> {
    ///     Next::push_path((Bag, Confirm))
    /// }
    /// # let _ = discard::<Field>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not push the path `{P}`",
        label = "this path is not declared",
        note = "for the tuple `(A, B)`, add `push(A > B)` to the `#[state(..)]` of `{Self}` in `{M}`; for one state, use `Next::push`"
    )]
    CanPushPath: PushPath;

    /// A state with `replace(A > B)`, where `P` is the tuple `(A, B)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn start<S: CanReplacePath<(Field, Bag), Screen>>() -> Next<S, Screen> {
    ///     Next::replace_path((Field { steps: 0 }, Bag))
    /// }
    /// # let _ = start::<Title>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not be replaced by the path `{P}`",
        label = "this path is not declared",
        note = "for the tuple `(A, B)`, add `replace(A > B)` to the `#[state(..)]` of `{Self}` in `{M}`; for one state, use `Next::replace`"
    )]
    CanReplacePath: ReplacePath;

    /// A state with `reset(A > B)`, where `P` is the tuple `(A, B)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn retry<S: CanResetPath<(Field, Bag), Screen>>() -> Next<S, Screen> {
    ///     Next::reset_path((Field { steps: 0 }, Bag))
    /// }
    /// # let _ = retry::<Pause>();
    /// ```
    #[diagnostic::on_unimplemented(
        message = "`{Self}` may not reset the stack to the path `{P}`",
        label = "this path is not declared",
        note = "for the tuple `(A, B)`, add `reset(A > B)` to the `#[state(..)]` of `{Self}` in `{M}`; for one state, use `Next::reset`"
    )]
    CanResetPath: ResetPath;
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
pub trait PopsWith<T, M>: State<M> + grant::Return<M, T> {}

impl<S: HasResult<M, Due: DueFrom<S, T, M>>, T, M> PopsWith<T, M> for S {}

/// Stands for any state that sends `S` a result with `pop_to_with`. It has no values.
///
/// ```
/// # use state_stack::{FromAbove, Next, state_machine};
/// #[state_machine(driven)]
/// enum Screen {
///     #[state(initial, push(Shop), receives = u32)]
///     Town { spent: u32 },
///     #[state(push(Till))]
///     Shop,
///     #[state(pop_to(Town))]
///     Till,
/// }
///
/// impl ScreenOnReturn<FromAbove<Self>> for Town {
///     fn on_return(&mut self, price: u32) -> Next<Self> {
///         self.spent += price;
///         Next::stay()
///     }
/// }
///
/// let mut stack = ScreenStack::from_states([Town { spent: 0 }.into(), Shop.into(), Till.into()])?;
/// stack.drive(|_: &mut Till| Next::pop_to_with::<Town>(12));
/// assert_eq!((stack.depth(), stack.get::<Town>().unwrap().spent), (1, 12));
/// # Ok::<(), state_stack::InvalidStack>(())
/// ```
#[derive(Debug)]
pub struct FromAbove<S: ?Sized>(Infallible, PhantomData<fn(&S)>);

/// A value of the type that `T` receives.
pub trait ReceivedBy<T, M: Machine> {
    fn into_far_result(self) -> M::StepPayload;
}

impl<V, T: Receives<M, Due: DueTo<T, V, M>>, M: Machine> ReceivedBy<T, M> for V {
    #[inline]
    fn into_far_result(self) -> M::StepPayload {
        T::Due::wrap_far_result(self)
    }
}
