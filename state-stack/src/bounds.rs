//! The bounds for generic code. Each is sealed by a hidden twin in [`grant`], which the macro
//! implements, and each carries the message for the mistake of lacking it.

use crate::Machine;
use crate::variant::Variant;
use grant::Implies;

/// What `#[state(..)]` declares. These messages show only for an impl written by hand.
#[doc(hidden)]
pub mod grant {
    use crate::Machine;

    macro_rules! grants {
        ($($name:ident<$($param:ident),*> $note:literal)*) => {$(
            #[diagnostic::on_unimplemented(
                message = "only `#[state_machine]` can grant this to `{Self}`",
                label = "this trait is sealed",
                note = $note
            )]
            pub trait $name<$($param),*> {}
        )*};
    }

    grants! {
        Push<M, T> "remove this impl, and add `push({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
        Replace<M, T> "remove this impl, and add `replace({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
        Reset<M, T> "remove this impl, and add `reset({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
        PopTo<M, T> "remove this impl, and add `pop_to({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
        Within<M, T> "remove this impl, and add `within({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
        Pop<M> "remove this impl: `{Self}` may pop if it has no `returns` in `{M}`"
        Initial<M> "remove this impl, and add `initial` to the `#[state(..)]` of `{Self}` in `{M}`"
        Interrupt<M> "remove this impl, and add `interrupt` to the `#[state(..)]` of `{Self}` in `{M}`"
    }

    #[diagnostic::on_unimplemented(
        message = "only `#[state_machine]` can grant this to `{Self}`",
        label = "this trait is sealed",
        note = "remove this impl, and add `returns = {T}` to the `#[state(..)]` of `{Self}` in `{M}`"
    )]
    pub trait Return<M: Machine, T> {
        fn wrap_result(value: T) -> M::Result;
        fn peek_result(any: &M::Result) -> Option<&T>;
    }

    /// As a supertrait, `Implies<T, Is: Bound>` lets callers assume `T: Bound` without writing it.
    pub trait Implies<T>: Carries<T, Is = T> {}
    impl<S, T> Implies<T> for S {}

    pub trait Carries<T> {
        type Is;
    }
    impl<S, T> Carries<T> for S {
        type Is = T;
    }
}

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
        note = "add `push({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "a state is passed as its own struct, never as a variant of `{M}`, an id or a `Box`"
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
        note = "add `replace({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "a state is passed as its own struct, never as a variant of `{M}`, an id or a `Box`"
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
        note = "add `reset({T})` to the `#[state(..)]` of `{Self}` in `{M}`",
        note = "a state is passed as its own struct, never as a variant of `{M}`, an id or a `Box`"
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
        note = "use `Next::pop_with(value)` or `Next::back()`, or remove `returns` from `{Self}` in `{M}`"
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

/// A state with `returns = T`.
///
/// ```
#[doc = example_machine!()]
/// fn agree<S: Returns<bool, M>, M>() -> Next<S, M> {
///     Next::pop_with(true)
/// }
/// # let _: Next<Confirm> = agree();
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not return `{T}`",
    label = "not the result that `{Self}` declares",
    note = "pop with the type that its `returns` names, or put `returns = {T}` in the `#[state(..)]` of `{Self}` in `{M}`"
)]
pub trait Returns<T, M>: State<M> + grant::Return<M, T> {}

#[diagnostic::do_not_recommend]
impl<S: grant::Return<M, T> + State<M>, T, M> Returns<T, M> for S {}
