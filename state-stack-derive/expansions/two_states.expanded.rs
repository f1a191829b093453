/// | State | Edges | Result |
/// |---|---|---|
/// | [`Bag`](Self::Bag), initial | push [`Confirm`](Self::Confirm) |  |
/// | [`Confirm`](Self::Confirm) |  | `bool` |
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
    ::state_stack::Stack<Screen, ::state_stack::__private::Inline<Screen, u8, 2>>,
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
/// Receives the result of `Child`, in the state below it.
trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _cx: &mut Game,
        _result: Child::Result,
    ) -> ::state_stack::Next<Self, Screen> {
        ::state_stack::Next::stay()
    }
}
macro_rules! __variants_of_Screen {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Screen true false 0usize(Game) () [Bag Confirm] $($input)* }
    };
}
use __variants_of_Screen as Screen;
const _: () = {
    use ::state_stack::__private as __rt;
    impl<S: ::state_stack::State<Self>> __rt::From<S> for Screen {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    impl __rt::Display for ScreenId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    impl __rt::Deref for ScreenStack {
        type Target = ::state_stack::Stack<
            Screen,
            ::state_stack::__private::Inline<Screen, u8, 2>,
        >;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
    impl __rt::DerefMut for ScreenStack {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.0
        }
    }
    impl __rt::Display for ScreenStack {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Display::fmt(&self.0, f)
        }
    }
    impl __rt::Debug for ScreenStack
    where
        for<'a> Screen: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0, f)
        }
    }
    impl __rt::Clone for ScreenStack
    where
        for<'a> Screen: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    impl __rt::PartialEq for ScreenStack
    where
        for<'a> Screen: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    __rt::serde_impls!(ScreenStack, Screen, [], []);
    impl ::state_stack::Machine for Screen {
        type Id = ScreenId;
        type Result = ScreenResult;
        const ENUM_NAME: &'static str = "Screen";
        const GRAPH_ROWS: &'static [__rt::Row<ScreenId>] = {
            use __rt::Declared::*;
            &[
                (ScreenId::Bag, "Bag", &[Initial, Push(ScreenId::Confirm)]),
                (ScreenId::Confirm, "Confirm", &[Returns("bool")]),
            ]
        };
        fn id_of(state: &Self) -> ScreenId {
            Self::id(state)
        }
    }
    impl __rt::Context<Game> for Screen {}
    impl __rt::Variant<Screen> for Bag {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Bag, Screen::Bag);
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Ref(Screen::Bag(state)) => __rt::Ref(state),
                __rt::Mut(Screen::Bag(state)) => __rt::Mut(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Bag {
        type Machine = Screen;
    }
    impl __rt::Initial<Screen> for Bag {}
    impl __rt::Pop<Screen> for Bag {}
    impl __rt::Push<Screen, Confirm> for Bag {}
    impl __rt::Variant<Screen> for Confirm {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Confirm, Screen::Confirm);
        const HAS_RESULT: bool = true;
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Ref(Screen::Confirm(state)) => __rt::Ref(state),
                __rt::Mut(Screen::Confirm(state)) => __rt::Mut(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Confirm {
        type Machine = Screen;
    }
    enum ScreenResult {
        Confirm(bool),
    }
    impl __rt::Returning<Screen> for Confirm {
        type Result = bool;
    }
    impl __rt::Return<Screen, bool> for Confirm {
        fn wrap_result(value: bool) -> ScreenResult {
            ScreenResult::Confirm(value)
        }
        fn peek_result(any: &ScreenResult) -> __rt::Option<&bool> {
            let ScreenResult::Confirm(value) = any;
            __rt::Some(value)
        }
    }
    struct ScreenOn;
    impl<
        S: ScreenOnReturn<Child>,
        Child: __rt::Returning<Screen>,
    > __rt::Forward<S, Child, Screen, Game> for ScreenOn {
        fn forward(
            state: &mut S,
            cx: &mut Game,
            result: Child::Result,
        ) -> __rt::Result<::state_stack::Next<S, Screen>> {
            __rt::Ok(ScreenOnReturn::on_return(state, cx, result))
        }
    }
    impl __rt::Deliver<Game> for Screen {
        #[inline]
        fn deliver(
            below: &mut Self,
            cx: &mut Game,
            result: ScreenResult,
        ) -> __rt::Result<__rt::Step<Self>> {
            match (below, result) {
                (Self::Bag(state), ScreenResult::Confirm(result)) => {
                    __rt::ResultOf::<Confirm, ScreenOn>::to(state, cx, result)
                }
                _ => __rt::Ok(__rt::Step::Stay),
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
        let stack = ::state_stack::__private::engine_mut(self);
        let ::core::option::Option::Some(top) = stack.top_mut() else {
            return ::state_stack::Status::Finished;
        };
        match top {
            Screen::Bag(state) => {
                let next = Scene::key(state, game, key);
                stack.apply(game, next)
            }
            Screen::Confirm(state) => {
                let next = Scene::key(state, game, key);
                stack.apply(game, next)
            }
        }
    }
}
impl ::state_stack::__private::KeepTransitionsAndHooksInOneTrait<Game> for Screen {}
