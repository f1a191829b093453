///
#[cfg_attr(
    doc,
    doc = " | State | Edges | Result |\n |---|---|---|\n | [`Home`](Self::Home), initial | push [`Folder`](Self::Folder), [`Folder`](Self::Folder) > [`Rename`](Self::Rename) | receives `String` |\n | [`Folder`](Self::Folder), at most 4 | push [`Folder`](Self::Folder), [`Rename`](Self::Rename) |  |\n | [`Rename`](Self::Rename) | pop_to [`Home`](Self::Home) |  |\n | [`Search`](Self::Search), interrupt over [`Folder`](Self::Folder) |  |  |"
)]
enum Screen {
    Home(Home),
    Folder(Folder),
    Rename(Rename),
    Search(Search),
}
/// The `Home` state of [`type@Screen`].
#[derive(Default)]
struct Home;
/// The `Folder` state of [`type@Screen`].
#[derive(Default)]
struct Folder {
    name: String,
}
/// The `Rename` state of [`type@Screen`].
#[derive(Default)]
struct Rename;
/// The `Search` state of [`type@Screen`].
#[derive(Default)]
struct Search;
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
    /// `Screen::Home`.
    Home,
    /// `Screen::Folder`.
    Folder,
    /// `Screen::Rename`.
    Rename,
    /// `Screen::Search`.
    Search,
}
impl Screen {
    /// The states and edges.
    pub const GRAPH: ::state_stack::Graph<ScreenId> = <Self as ::state_stack::Machine>::GRAPH;
    /// Which state this is.
    pub const fn id(&self) -> ScreenId {
        match self {
            Self::Home(_) => ScreenId::Home,
            Self::Folder(_) => ScreenId::Folder,
            Self::Rename(_) => ScreenId::Rename,
            Self::Search(_) => ScreenId::Search,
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
            Self::Home => "Home",
            Self::Folder => "Folder",
            Self::Rename => "Rename",
            Self::Search => "Search",
        }
    }
}
/// A stack of [`type@Screen`] states.
#[derive(Hash)]
struct ScreenStack(
    pub(crate) ::state_stack::Stack<
        Screen,
        ::state_stack::__private::WithOutput<
            ::state_stack::__private::Inline<Screen, u8, 7>,
            __ScreenOutput,
        >,
        false,
    >,
);
impl ScreenStack {
    /// A bound on the depth, or `None` if pushes can recurse.
    pub const MAX_DEPTH: ::core::option::Option<usize> = ::core::option::Option::Some(7);
    /// Starts a stack by entering `initial`.
    pub fn new(initial: impl ::state_stack::Initial<Screen>) -> Self
    where
        for<'a> Screen: ::state_stack::__private::Hooks<()>,
    {
        Self(::state_stack::__private::start(&mut (), initial))
    }
    /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
    pub fn from_states(
        states: impl ::core::iter::IntoIterator<Item = Screen>,
    ) -> ::core::result::Result<Self, ::state_stack::InvalidStack> {
        ::state_stack::__private::from_states(states).map(Self)
    }
}
#[doc(hidden)]
struct __ScreenOutput(u8, ::core::marker::PhantomData<fn() -> Screen>);
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::Next<Self, Screen> {
        ::state_stack::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Screen>,
    ) -> ::state_stack::Next<Self, Screen> {
        <Self as ScreenOnReturn<Child>>::on_return(self, result)
    }
}
macro_rules! __variants_of_Screen {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Screen { driven, variants : [Home, Folder, Rename, Search] }
        $($input)* }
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
        type StackSlots = __rt::WithOutput<__rt::Inline<Screen, u8, 7>, __ScreenOutput>;
        fn empty_stack() -> ScreenStack {
            ScreenStack(__rt::Default::default())
        }
    }
    #[automatically_derived]
    impl __rt::Deref for ScreenStack {
        type Target = ::state_stack::Stack<
            Screen,
            __rt::WithOutput<__rt::Inline<Screen, u8, 7>, __ScreenOutput>,
            false,
        >;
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
        const OUTPUT_TYPE_NAME: __rt::Option<&'static str> = __rt::Some("u8");
        const GRAPH_ROWS: &'static [__rt::Row<ScreenId>] = {
            use __rt::Declared::*;
            &[
                __rt::Row {
                    id: ScreenId::Home,
                    name: "Home",
                    options: &[
                        Initial,
                        Receives("String"),
                        Push(ScreenId::Folder),
                        Path(
                            ::state_stack::TransitionKind::Push,
                            &[ScreenId::Folder, ScreenId::Rename],
                        ),
                    ],
                },
                __rt::Row {
                    id: ScreenId::Folder,
                    name: "Folder",
                    options: &[AtMost(4), Push(ScreenId::Folder), Push(ScreenId::Rename)],
                },
                __rt::Row {
                    id: ScreenId::Rename,
                    name: "Rename",
                    options: &[PopTo(ScreenId::Home)],
                },
                __rt::Row {
                    id: ScreenId::Search,
                    name: "Search",
                    options: &[Interrupt, Over(ScreenId::Folder)],
                },
            ]
        };
        fn id_of(state: &Self) -> ScreenId {
            Self::id(state)
        }
        fn is_interrupt(state: &Self) -> bool {
            match state {
                Self::Search(_) => true,
                _ => false,
            }
        }
        const DECLARES_AT_MOST: bool = true;
        fn at_most_of_id(id: ScreenId) -> __rt::Option<usize> {
            match id {
                ScreenId::Folder => __rt::Some(4),
                _ => __rt::None,
            }
        }
        fn interrupt_has_its_base(
            id: ScreenId,
            is_on_stack: impl __rt::Fn(ScreenId) -> bool,
        ) -> bool {
            match id {
                ScreenId::Search => is_on_stack(ScreenId::Folder),
                _ => true,
            }
        }
        fn ids_of_payload(any: &ScreenPayload) -> &'static [ScreenId] {
            match any {
                ScreenPayload::ResultForHome(_) => &[ScreenId::Home],
                ScreenPayload::Path0(..) => &[ScreenId::Folder, ScreenId::Rename],
                _ => &[],
            }
        }
        #[inline]
        fn take_from_payload(any: &mut ScreenPayload) -> __rt::Option<Self> {
            match any {
                ScreenPayload::Path0(state0, state1) => {
                    state0
                        .take()
                        .map(Self::Folder)
                        .or_else(|| state1.take().map(Self::Rename))
                }
                _ => __rt::None,
            }
        }
    }
    #[automatically_derived]
    impl __rt::Context<()> for Screen {
        const RETIRES: bool = true;
        fn retire(_: &mut (), state_: Self, kind: ::state_stack::TransitionKind) {
            fade(state_, kind);
        }
    }
    #[automatically_derived]
    impl __rt::KeepTransitionsAndHooksInOneTrait<()> for Screen {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Home {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Home,
            wrap: Screen::Home,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Home(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Home(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Home {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Initial<Screen> for Home {}
    #[automatically_derived]
    impl __rt::Pop<Screen> for Home {}
    #[automatically_derived]
    impl __rt::Push<Screen, Folder> for Home {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Folder {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Folder,
            wrap: Screen::Folder,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Folder(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Folder(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
        fn peek_in_payload(any: &ScreenPayload) -> __rt::Option<&Self> {
            match any {
                ScreenPayload::Path0(state, ..) => state.as_ref(),
                _ => __rt::None,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Folder {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Pop<Screen> for Folder {}
    #[automatically_derived]
    impl __rt::Push<Screen, Folder> for Folder {}
    #[automatically_derived]
    impl __rt::Push<Screen, Rename> for Folder {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Rename {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Rename,
            wrap: Screen::Rename,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Rename(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Rename(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
        fn peek_in_payload(any: &ScreenPayload) -> __rt::Option<&Self> {
            match any {
                ScreenPayload::Path0(_, state, ..) => state.as_ref(),
                _ => __rt::None,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Rename {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Pop<Screen> for Rename {}
    #[automatically_derived]
    impl __rt::PopTo<Screen, Home> for Rename {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Search {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Search,
            wrap: Screen::Search,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Search(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Search(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Search {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Interrupt<Screen> for Search {}
    #[automatically_derived]
    impl __rt::Pop<Screen> for Search {}
    enum ScreenPayload {
        ResultForHome(String),
        Path0(__rt::Option<Folder>, __rt::Option<Rename>),
        Output(u8),
    }
    #[automatically_derived]
    impl __rt::Returning<Screen> for ::state_stack::FromAbove<Home> {
        type ReturnedValue = String;
    }
    #[automatically_derived]
    impl __rt::Return<Screen, String> for ::state_stack::FromAbove<Home> {
        fn wrap_result(value: String) -> ScreenPayload {
            ScreenPayload::ResultForHome(value)
        }
        fn peek_result(any: &ScreenPayload) -> __rt::Option<&String> {
            match any {
                ScreenPayload::ResultForHome(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    #[automatically_derived]
    impl __rt::PushPath<Screen, (Folder, Rename)> for Home {
        fn wrap_path(path: (Folder, Rename)) -> ScreenPayload {
            ScreenPayload::Path0(__rt::Some(path.0), __rt::Some(path.1))
        }
    }
    #[automatically_derived]
    impl __rt::Output<u8> for Screen {
        type Kept = __ScreenOutput;
        fn wrap_output(value: u8) -> ScreenPayload {
            ScreenPayload::Output(value)
        }
        fn unwrap_output(kept: __ScreenOutput) -> u8 {
            kept.0
        }
    }
    #[automatically_derived]
    impl __rt::KeptOutput<Screen> for __ScreenOutput {
        fn from_payload(any: ScreenPayload) -> Self {
            match any {
                ScreenPayload::Output(value) => Self(value, __rt::PhantomData),
                _ => __rt::unexpected_result(),
            }
        }
    }
    struct ScreenOn;
    #[automatically_derived]
    impl<
        S: ScreenOnReturn<Child> + ::state_stack::State<Screen>,
        Child: __rt::Returning<Screen>,
        E,
    > __rt::Forward<S, Child, Screen, (), E> for ScreenOn {
        #[inline]
        fn forward(
            state: &mut S,
            _: &mut (),
            result: Child::ReturnedValue,
            below: &mut [__rt::Option<Screen>],
        ) -> __rt::Result<__rt::Step<Screen>, E> {
            let next = ScreenOnReturn::on_return_below(
                state,
                result,
                __rt::below(below),
            );
            __rt::Ok(__rt::step(next))
        }
    }
    #[automatically_derived]
    impl<E> __rt::Deliver<(), E> for Screen {
        #[inline]
        fn deliver(
            top: &mut Self,
            cx: &mut (),
            result: ScreenPayload,
            below: &mut [__rt::Option<Self>],
        ) -> __rt::Result<__rt::Step<Self>, E> {
            match (top, result) {
                (Self::Home(state), ScreenPayload::ResultForHome(result)) => {
                    __rt::ResultOf::<
                        ::state_stack::FromAbove<Home>,
                        ScreenOn,
                    >::to(state, cx, result, below)
                }
                _ => __rt::unexpected_result(),
            }
        }
    }
};
