#[cfg_attr(
    doc,
    doc = "\n | State | Edges | Result |\n |---|---|---|\n | [`Home`](Self::Home), initial | push [`Folder`](Self::Folder), [`Folder`](Self::Folder) > [`Rename`](Self::Rename) | receives `String` |\n | [`Folder`](Self::Folder), at most 4 | push [`Folder`](Self::Folder), [`Rename`](Self::Rename) |  |\n | [`Rename`](Self::Rename) | pop_to [`Home`](Self::Home) |  |\n | [`Search`](Self::Search), interrupt over [`Folder`](Self::Folder) |  |  |"
)]
enum Screen {
    Home(Home),
    Folder(Folder),
    Rename(Rename),
    Search(Search),
}
#[derive(Default)]
struct Home;
#[derive(Default)]
struct Folder {
    name: String,
}
#[derive(Default)]
struct Rename;
#[derive(Default)]
struct Search;
/// Which state a [`type@Screen`] is.
#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
#[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
#[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
enum ScreenId {
    Home,
    Folder,
    Rename,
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
        (&["Home", "Folder", "Rename", "Search"])[self as usize]
    }
}
/// A stack of [`type@Screen`] states.
#[derive(Hash)]
struct ScreenStack(
    pub(crate) ::state_stack::Handle<::state_stack::Stack<Screen>, false>,
);
#[doc(hidden)]
struct __ScreenExtras {
    output: ::state_stack::__private::Option<u8>,
    machine: ::core::marker::PhantomData<fn() -> Screen>,
}
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not handle the result of `{Child}`",
    note = "write `impl ScreenOnReturn<{Child}> for {Self}` with an `on_return` method, or leave that impl empty to ignore the result; for a `call!`, declare the edge with `call` and not `push`"
)]
trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Screen) {
        ::state_stack::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Screen>,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Screen) {
        <Self as ScreenOnReturn<Child>>::on_return(self, result)
    }
}
macro_rules! __variants_of_Screen {
    ([$($then:tt)*] $($input:tt)*) => {
        $($then)* ! { Screen { driven, variants : [Home, Folder, Rename, Search] }
        $($input)* }
    };
}
use __variants_of_Screen as Screen;
const _: () = {
    use ::state_stack::__private as __rt;
    impl ScreenStack {
        /// A bound on the depth, or `None` if pushes can recurse.
        pub const MAX_DEPTH: __rt::Option<usize> = __rt::Some(7);
        /// Starts a stack by entering `initial`.
        pub fn new(initial: impl __rt::Initial<Screen>) -> Self
        where
            for<'a> Screen: __rt::Hooks<()>,
        {
            Self(__rt::start(&mut (), initial))
        }
        /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
        pub fn from_states(
            states: impl __rt::IntoIterator<Item = Screen>,
        ) -> __rt::Result<Self, __rt::InvalidStack> {
            __rt::from_states(states)
        }
    }
    impl<S: __rt::State<Self>> __rt::From<S> for Screen {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    impl __rt::Debug for ScreenId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.write_str(Self::name(*self))
        }
    }
    impl __rt::Display for ScreenId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    impl __rt::Deref for ScreenStack {
        type Target = __rt::Handle<__rt::Stack<Screen>, false>;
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
            __rt::Display::fmt(&self.0.0, f)
        }
    }
    #[automatically_derived]
    impl __rt::Debug for ScreenStack
    where
        for<'a> Screen: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0.0, f)
        }
    }
    #[automatically_derived]
    impl __rt::Clone for ScreenStack
    where
        for<'a> Screen: __rt::Clone,
        for<'a> __ScreenExtras: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    #[automatically_derived]
    impl __rt::PartialEq for ScreenStack
    where
        for<'a> Screen: __rt::PartialEq,
        for<'a> __ScreenExtras: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    impl __rt::IntoIterator for ScreenStack {
        type Item = Screen;
        type IntoIter = __rt::IntoIter<Screen>;
        fn into_iter(self) -> Self::IntoIter {
            __rt::IntoIterator::into_iter(self.0.0)
        }
    }
    __rt::serde_impls!(ScreenStack, Screen, [], []);
    impl __rt::Machine for Screen {
        type Id = ScreenId;
        type Stack = ScreenStack;
        type Slots = __rt::Inline<Screen, u8, 7, __ScreenExtras>;
        type StepPayload = ScreenPayload;
        const GRAPH: __rt::Graph<ScreenId> = {
            use __rt::Declared::*;
            let table = &[
                State(0, ScreenId::Home),
                Initial,
                NoData,
                Receives("String"),
                Push(ScreenId::Folder),
                Path(__rt::TransitionKind::Push, &[ScreenId::Folder, ScreenId::Rename]),
                State(1, ScreenId::Folder),
                AtMost(4),
                Push(ScreenId::Folder),
                Push(ScreenId::Rename),
                State(2, ScreenId::Rename),
                NoData,
                PopTo(ScreenId::Home),
                State(3, ScreenId::Search),
                Interrupt,
                NoData,
                Over(ScreenId::Folder),
            ];
            __rt::graph("Screen", __rt::Some("u8"), ScreenId::name, table)
        };
        const ID_OF_STATE: fn(&Self) -> ScreenId = Self::id;
        const STACK_OF_HANDLE: __rt::StackOf<Self> = ScreenStack;
        const HAS_INTERRUPTS: bool = true;
        fn is_interrupt(state: &Self) -> bool {
            match state {
                Self::Search(_) => true,
                _ => false,
            }
        }
        fn base_of_id(id: ScreenId) -> __rt::Option<__rt::Option<ScreenId>> {
            match id {
                ScreenId::Search => __rt::Some(__rt::Some(ScreenId::Folder)),
                _ => __rt::None,
            }
        }
        const HAS_LIMITS: bool = true;
        #[inline]
        fn limit_of_id(id: ScreenId) -> __rt::Option<(usize, usize)> {
            match id {
                ScreenId::Folder => __rt::Some((4, 0)),
                ScreenId::Search => __rt::Some((1, 1)),
                _ => __rt::None,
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
    impl __rt::Context<()> for Screen {
        const RETIRES: bool = true;
        fn retire(_: &mut (), state_: Self, kind: __rt::TransitionKind) {
            fade(state_, kind);
        }
    }
    impl __rt::KeepTransitionsAndHooksInOneTrait<()> for Screen {}
    impl __rt::State<Screen> for Home {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Home, Screen::Home);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Home(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Home(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Home {
        type Machine = Screen;
    }
    impl __rt::Initial<Screen> for Home {}
    impl __rt::CanPop<Screen> for Home {}
    impl __rt::CanPush<Folder, Screen> for Home {}
    impl __rt::State<Screen> for Folder {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Folder, Screen::Folder);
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
    impl __rt::StateNotMarkedShared for Folder {
        type Machine = Screen;
    }
    impl __rt::CanPop<Screen> for Folder {}
    impl __rt::CanPush<Folder, Screen> for Folder {}
    impl __rt::CanPush<Rename, Screen> for Folder {}
    impl __rt::State<Screen> for Rename {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Rename, Screen::Rename);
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
    impl __rt::StateNotMarkedShared for Rename {
        type Machine = Screen;
    }
    impl __rt::CanPop<Screen> for Rename {}
    impl __rt::CanPopTo<Home, Screen> for Rename {}
    impl __rt::State<Screen> for Search {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Search, Screen::Search);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Search(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Search(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Search {
        type Machine = Screen;
    }
    impl __rt::Interrupt<Screen> for Search {}
    impl __rt::CanPop<Screen> for Search {}
    enum ScreenPayload {
        ResultForHome(String),
        Path0(__rt::Option<Folder>, __rt::Option<Rename>),
        Output(u8),
    }
    impl __rt::Returning<Screen> for ::state_stack::FromAbove<Home> {
        type ReturnedValue = String;
    }
    impl __rt::Return<Screen, String> for ::state_stack::FromAbove<Home> {
        const WRAP_RESULT: fn(String) -> ScreenPayload = ScreenPayload::ResultForHome;
        fn peek_result(any: &ScreenPayload) -> __rt::Option<&String> {
            match any {
                ScreenPayload::ResultForHome(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    impl __rt::CanPushPath<(Folder, Rename), Screen> for Home {
        fn wrap_push_path(path: (Folder, Rename)) -> ScreenPayload {
            ScreenPayload::Path0(__rt::Some(path.0), __rt::Some(path.1))
        }
    }
    impl __rt::HasOutput<u8> for Screen {
        fn wrap_output(value: u8) -> ScreenPayload {
            ScreenPayload::Output(value)
        }
        fn unwrap_output(any: ScreenPayload) -> __rt::Option<u8> {
            match any {
                ScreenPayload::Output(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    impl __rt::Extras<Screen> for __ScreenExtras {
        type Spare = __rt::Inline<Screen, u8, 7>;
        fn has_output(&self) -> bool {
            self.output.is_some()
        }
        #[inline]
        fn replace_output(
            &mut self,
            new: __rt::Option<ScreenPayload>,
        ) -> __rt::Option<ScreenPayload> {
            let old = self.output.take().map(ScreenPayload::Output);
            self.output = new.and_then(<Screen as __rt::HasOutput<_>>::unwrap_output);
            old
        }
    }
    impl __rt::Default for __ScreenExtras {
        fn default() -> Self {
            Self {
                output: __rt::None,
                machine: __rt::PhantomData,
            }
        }
    }
    impl __rt::Clone for __ScreenExtras
    where
        for<'a> __rt::Option<u8>: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self {
                output: __rt::Clone::clone(&self.output),
                machine: __rt::PhantomData,
            }
        }
    }
    impl __rt::PartialEq for __ScreenExtras
    where
        for<'a> __rt::Option<u8>: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.output == other.output
        }
    }
    impl __rt::Eq for __ScreenExtras
    where
        for<'a> __rt::Option<u8>: __rt::Eq,
    {}
    impl<E> __rt::Deliver<(), E> for Screen {
        #[inline]
        fn deliver(
            top: &mut __rt::Option<Self>,
            _: &mut (),
            result: ScreenPayload,
            below: __rt::Beneath<'_, Self>,
        ) -> __rt::Result<__rt::Step<Self>, E> {
            match (top, result) {
                (
                    __rt::Some(Self::Home(state)),
                    ScreenPayload::ResultForHome(result),
                ) => {
                    let on_return = <_ as ScreenOnReturn<
                        ::state_stack::FromAbove<Home>,
                    >>::on_return_below;
                    __rt::answer(|| on_return(state, result, __rt::below(below)))
                }
                _ => __rt::unexpected_result(),
            }
        }
    }
};
