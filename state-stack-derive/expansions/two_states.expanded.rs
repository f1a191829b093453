///
#[cfg_attr(
    doc,
    doc = " | State | Edges | Result |\n |---|---|---|\n | [`Bag`](Self::Bag), initial | push [`Confirm`](Self::Confirm) |  |\n | [`Confirm`](Self::Confirm) |  | `bool` |"
)]
enum Screen {
    Bag(Bag),
    Confirm(Confirm),
}
/// The `Bag` state of [`type@Screen`].
struct Bag;
/// The `Confirm` state of [`type@Screen`].
struct Confirm;
/// Which state a [`type@Screen`] is.
#[derive(
    ::core::fmt::Debug,
    ::core::clone::Clone,
    ::core::marker::Copy,
    ::core::cmp::PartialEq,
    ::core::cmp::Eq,
    ::core::cmp::PartialOrd,
    ::core::cmp::Ord,
    ::core::hash::Hash,
)]
enum ScreenId {
    /// `Screen::Bag`.
    Bag,
    /// `Screen::Confirm`.
    Confirm,
}
impl Screen {
    /// The states and edges.
    pub const GRAPH: ::state_stack::Graph<ScreenId> = <Self as ::state_stack::Machine>::GRAPH;
    /// Which state this is.
    pub const fn id(&self) -> ScreenId {
        match self {
            Self::Bag(_) => ScreenId::Bag,
            Self::Confirm(_) => ScreenId::Confirm,
        }
    }
    /// The name of the variant.
    pub const fn name(&self) -> &'static str {
        Self::id(self).name()
    }
}
impl ScreenId {
    /// The name of the variant.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bag => "Bag",
            Self::Confirm => "Confirm",
        }
    }
}
/// A stack of [`type@Screen`] states.
struct ScreenStack(
    pub(crate) ::state_stack::Stack<
        Screen,
        ::state_stack::__private::Inline<Screen, u8, 2>,
    >,
);
impl ScreenStack {
    /// A bound on the depth, or `None` if pushes can recurse.
    pub const MAX_DEPTH: ::core::option::Option<usize> = ::core::option::Option::Some(2);
    /// Starts a stack by entering `initial`.
    pub fn new<C: ?::core::marker::Sized>(
        cx: &mut C,
        initial: impl ::state_stack::Initial<Screen>,
    ) -> Self
    where
        Screen: ::state_stack::__private::Hooks<C>,
    {
        Self(::state_stack::__private::start(cx, initial))
    }
    /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
    pub fn from_states(
        states: impl ::core::iter::IntoIterator<Item = Screen>,
    ) -> ::core::result::Result<Self, ::state_stack::InvalidStack> {
        ::state_stack::__private::from_states(states).map(Self)
    }
}
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _cx: &mut Game,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::Next<Self, Screen> {
        ::state_stack::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        cx: &mut Game,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Screen>,
    ) -> ::state_stack::Next<Self, Screen> {
        <Self as ScreenOnReturn<Child>>::on_return(self, cx, result)
    }
}
macro_rules! __variants_of_Screen {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Screen { context : Game, variants : [Bag, Confirm] } $($input)*
        }
    };
}
use __variants_of_Screen as Screen;
const _: () = {
    use ::state_stack::__private as __rt;
    #[automatically_derived]
    impl<S: ::state_stack::State<Self>> __rt::From<S> for Screen {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    #[automatically_derived]
    impl __rt::Display for ScreenId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    #[automatically_derived]
    impl ::state_stack::HasStack for Screen {
        type Stack = ScreenStack;
        type StackSlots = __rt::Inline<Screen, u8, 2>;
        fn empty_stack() -> ScreenStack {
            ScreenStack(__rt::Default::default())
        }
    }
    #[automatically_derived]
    impl __rt::Deref for ScreenStack {
        type Target = ::state_stack::Stack<Screen, __rt::Inline<Screen, u8, 2>>;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
    #[automatically_derived]
    impl __rt::DerefMut for ScreenStack {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.0
        }
    }
    #[automatically_derived]
    impl __rt::Display for ScreenStack {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Display::fmt(&self.0, f)
        }
    }
    #[automatically_derived]
    impl __rt::Debug for ScreenStack
    where
        for<'a> Screen: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0, f)
        }
    }
    #[automatically_derived]
    impl __rt::Clone for ScreenStack
    where
        for<'a> Screen: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    #[automatically_derived]
    impl __rt::PartialEq for ScreenStack
    where
        for<'a> Screen: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    __rt::serde_impls!(ScreenStack, Screen, [], []);
    #[automatically_derived]
    impl ::state_stack::Machine for Screen {
        type Id = ScreenId;
        type StepPayload = ScreenPayload;
        const ENUM_NAME: &'static str = "Screen";
        const GRAPH_ROWS: &'static [__rt::Row<ScreenId>] = {
            use __rt::Declared::*;
            &[
                __rt::Row {
                    id: ScreenId::Bag,
                    name: "Bag",
                    options: &[Initial, Push(ScreenId::Confirm)],
                },
                __rt::Row {
                    id: ScreenId::Confirm,
                    name: "Confirm",
                    options: &[Returns("bool")],
                },
            ]
        };
        fn id_of(state: &Self) -> ScreenId {
            Self::id(state)
        }
    }
    #[automatically_derived]
    impl __rt::Context<Game> for Screen {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Bag {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Bag,
            wrap: Screen::Bag,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Bag(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Bag(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Bag {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Initial<Screen> for Bag {}
    #[automatically_derived]
    impl __rt::Pop<Screen> for Bag {}
    #[automatically_derived]
    impl __rt::Push<Screen, Confirm> for Bag {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Confirm {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Confirm,
            wrap: Screen::Confirm,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Confirm(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Confirm(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
        const HAS_RESULT: bool = true;
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Confirm {
        type Machine = Screen;
    }
    enum ScreenPayload {
        Confirm(bool),
    }
    #[automatically_derived]
    impl __rt::Returning<Screen> for Confirm {
        type ReturnedValue = bool;
    }
    #[automatically_derived]
    impl __rt::Return<Screen, bool> for Confirm {
        fn wrap_result(value: bool) -> ScreenPayload {
            ScreenPayload::Confirm(value)
        }
        fn peek_result(any: &ScreenPayload) -> __rt::Option<&bool> {
            match any {
                ScreenPayload::Confirm(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    struct ScreenOn;
    #[automatically_derived]
    impl<
        S: ScreenOnReturn<Child> + ::state_stack::State<Screen>,
        Child: __rt::Returning<Screen>,
        E,
    > __rt::Forward<S, Child, Screen, Game, E> for ScreenOn {
        #[inline]
        fn forward(
            state: &mut S,
            cx: &mut Game,
            result: Child::ReturnedValue,
            below: &mut [__rt::Option<Screen>],
        ) -> __rt::Result<__rt::Step<Screen>, E> {
            let next = ScreenOnReturn::on_return_below(
                state,
                cx,
                result,
                __rt::below(below),
            );
            __rt::Ok(__rt::step(next))
        }
    }
    #[automatically_derived]
    impl<E> __rt::Deliver<Game, E> for Screen {
        #[inline]
        fn deliver(
            top: &mut Self,
            cx: &mut Game,
            result: ScreenPayload,
            below: &mut [__rt::Option<Self>],
        ) -> __rt::Result<__rt::Step<Self>, E> {
            match (top, result) {
                (Self::Bag(state), ScreenPayload::Confirm(result)) => {
                    __rt::ResultOf::<Confirm, ScreenOn>::to(state, cx, result, below)
                }
                _ => __rt::unexpected_result(),
            }
        }
    }
};
trait Scene {
    fn key(&mut self, game: &mut Game, key: char) -> Next<Self, Screen>;
}
impl ScreenStack {
    /// Calls `Scene::key`.
    #[inline]
    pub(crate) fn key(&mut self, game: &mut Game, key: char) -> ::state_stack::Status {
        #[inline]
        fn run<S: ::state_stack::State<Screen>>(
            stack: &mut ScreenStack,
            variant: fn(S) -> Screen,
            method: fn(&mut S, &mut Game, char) -> ::state_stack::Next<S, Screen>,
            game: &mut Game,
            key: char,
        ) -> ::state_stack::Status {
            let stack = ::state_stack::__private::engine_mut(&mut stack.0);
            let state = stack.top_as(variant);
            let next = method(state, game, key);
            stack.apply(game, next)
        }
        let stack = ::state_stack::__private::engine_mut(&mut self.0);
        if stack.is_finished() {
            return ::state_stack::Status::Finished;
        }
        let ::core::option::Option::Some(top) = stack.top_slot() else {
            return ::state_stack::Status::Finished;
        };
        match *top {
            Screen::Bag(_) => run(self, Screen::Bag, Scene::key, game, key),
            Screen::Confirm(_) => run(self, Screen::Confirm, Scene::key, game, key),
        }
    }
}
#[automatically_derived]
impl ::state_stack::__private::KeepTransitionsAndHooksInOneTrait<Game> for Screen {}
