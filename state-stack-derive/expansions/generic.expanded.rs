///
#[cfg_attr(
    doc,
    doc = " | State | Edges | Result |\n |---|---|---|\n | [`Home`](Self::Home), initial | push [`Folder`](Self::Folder) |  |\n | [`Folder`](Self::Folder) | push [`Folder`](Self::Folder) | `Option<T>` |"
)]
enum Page<'t, T: Clone>
where
    T: Send,
{
    Home(Home<'t>),
    Folder(Folder<T>),
}
/// The `Home` state of [`type@Page`].
struct Home<'t>(&'t str);
/// The `Folder` state of [`type@Page`].
struct Folder<T: Clone>
where
    T: Send,
{
    entries: Vec<T>,
}
/// Which state a [`type@Page`] is.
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
enum PageId {
    /// `Page::Home`.
    Home,
    /// `Page::Folder`.
    Folder,
}
impl<'t, T: Clone> Page<'t, T>
where
    T: Send,
{
    /// The states and edges.
    pub const GRAPH: engine::states::Graph<PageId> = <Self as engine::states::Machine>::GRAPH;
    /// Which state this is.
    pub const fn id(&self) -> PageId {
        match self {
            Self::Home(_) => PageId::Home,
            Self::Folder(_) => PageId::Folder,
        }
    }
    /// The name of the variant.
    pub const fn name(&self) -> &'static str {
        Self::id(self).name()
    }
}
impl PageId {
    /// The name of the variant.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Home => "Home",
            Self::Folder => "Folder",
        }
    }
}
/// A stack of [`type@Page`] states.
struct PageStack<'t, T: Clone>(
    pub(crate) engine::states::Stack<
        Page<'t, T>,
        engine::states::__private::Heap<Page<'t, T>>,
    >,
)
where
    T: Send;
impl<'t, T: Clone> PageStack<'t, T>
where
    T: Send,
{
    /// A bound on the depth, or `None` if pushes can recurse.
    pub const MAX_DEPTH: ::core::option::Option<usize> = ::core::option::Option::None;
    /// Starts a stack by entering `initial`.
    pub fn new<C: ?::core::marker::Sized>(
        cx: &mut C,
        initial: impl engine::states::Initial<Page<'t, T>>,
    ) -> Self
    where
        Page<'t, T>: engine::states::__private::Hooks<C>,
    {
        Self(engine::states::__private::start(cx, initial))
    }
    /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
    pub fn from_states(
        states: impl ::core::iter::IntoIterator<Item = Page<'t, T>>,
    ) -> ::core::result::Result<Self, engine::states::InvalidStack> {
        engine::states::__private::from_states(states).map(Self)
    }
}
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
trait PageOnReturn<
    't,
    T: Clone,
    Child: engine::states::__private::Returning<M>,
    M: engine::states::Machine = Page<'t, T>,
>
where
    T: Send,
{
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _cx: &mut Cx<'_, T>,
        _result: Child::ReturnedValue,
    ) -> engine::states::Next<Self, M> {
        engine::states::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        cx: &mut Cx<'_, T>,
        result: Child::ReturnedValue,
        _below: engine::states::Below<'_, Self, M>,
    ) -> engine::states::Next<Self, M> {
        <Self as PageOnReturn<'t, T, Child, M>>::on_return(self, cx, result)
    }
}
macro_rules! __variants_of_Page {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Page { context : Cx < '_, T >, lifetimes : 1, parameters : 1,
        variants : [Home, Folder] } $($input)* }
    };
}
use __variants_of_Page as Page;
const _: () = {
    use engine::states::__private as __rt;
    #[automatically_derived]
    impl<'t, T: Clone, S: engine::states::State<Self>> __rt::From<S> for Page<'t, T>
    where
        T: Send,
    {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    #[automatically_derived]
    impl __rt::Display for PageId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> engine::states::HasStack for Page<'t, T>
    where
        T: Send,
    {
        type Stack = PageStack<'t, T>;
        type StackSlots = __rt::Heap<Page<'t, T>>;
        fn empty_stack() -> PageStack<'t, T> {
            PageStack(__rt::Default::default())
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Deref for PageStack<'t, T>
    where
        T: Send,
    {
        type Target = engine::states::Stack<Page<'t, T>, __rt::Heap<Page<'t, T>>>;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::DerefMut for PageStack<'t, T>
    where
        T: Send,
    {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.0
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Display for PageStack<'t, T>
    where
        T: Send,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Display::fmt(&self.0, f)
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Debug for PageStack<'t, T>
    where
        T: Send,
        for<'a> Page<'t, T>: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0, f)
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Clone for PageStack<'t, T>
    where
        T: Send,
        for<'a> Page<'t, T>: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::PartialEq for PageStack<'t, T>
    where
        T: Send,
        for<'a> Page<'t, T>: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    __rt::serde_impls!(PageStack < 't, T >, Page < 't, T >, ['t, T : Clone], [T : Send]);
    __rt::without_alloc! {
        ::core::compile_error! {
        "`heap` needs the `alloc` feature of `state-stack`: enable it, or remove `heap`"
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> engine::states::Machine for Page<'t, T>
    where
        T: Send,
    {
        type Id = PageId;
        type StepPayload = PagePayload<'t, T>;
        const ENUM_NAME: &'static str = "Page";
        const GRAPH_ROWS: &'static [__rt::Row<PageId>] = {
            use __rt::Declared::*;
            &[
                __rt::Row {
                    id: PageId::Home,
                    name: "Home",
                    options: &[Initial, Push(PageId::Folder)],
                },
                __rt::Row {
                    id: PageId::Folder,
                    name: "Folder",
                    options: &[Returns("Option<T>"), Push(PageId::Folder)],
                },
            ]
        };
        fn id_of(state: &Self) -> PageId {
            Self::id(state)
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Context<Cx<'_, T>> for Page<'t, T>
    where
        T: Send,
    {}
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Variant<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {
        const VARIANT: __rt::Parts<Self, Page<'t, T>> = __rt::Parts {
            id: PageId::Home,
            wrap: Page::Home,
        };
        #[inline(always)]
        fn from_variant<'a>(
            any: __rt::Access<'a, Page<'t, T>>,
        ) -> __rt::Access<'a, Self> {
            match any {
                __rt::Mut(Page::Home(state)) => __rt::Mut(state),
                __rt::Ref(Page::Home(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Initial<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Pop<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Push<Page<'t, T>, Folder<T>> for Home<'t>
    where
        T: Send,
    {}
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Variant<Page<'t, T>> for Folder<T>
    where
        T: Send,
    {
        const VARIANT: __rt::Parts<Self, Page<'t, T>> = __rt::Parts {
            id: PageId::Folder,
            wrap: Page::Folder,
        };
        #[inline(always)]
        fn from_variant<'a>(
            any: __rt::Access<'a, Page<'t, T>>,
        ) -> __rt::Access<'a, Self> {
            match any {
                __rt::Mut(Page::Folder(state)) => __rt::Mut(state),
                __rt::Ref(Page::Folder(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
        const HAS_RESULT: bool = true;
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Push<Page<'t, T>, Folder<T>> for Folder<T>
    where
        T: Send,
    {}
    enum PagePayload<'t, T: Clone>
    where
        T: Send,
    {
        Folder(Option<T>),
        Never(__rt::Infallible, __rt::PhantomData<fn() -> Page<'t, T>>),
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Returning<Page<'t, T>> for Folder<T>
    where
        T: Send,
    {
        type ReturnedValue = Option<T>;
    }
    #[automatically_derived]
    impl<'t, T: Clone> __rt::Return<Page<'t, T>, Option<T>> for Folder<T>
    where
        T: Send,
    {
        fn wrap_result(value: Option<T>) -> PagePayload<'t, T> {
            PagePayload::Folder(value)
        }
        fn peek_result<'a>(any: &'a PagePayload<'t, T>) -> __rt::Option<&'a Option<T>> {
            match any {
                PagePayload::Folder(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    struct PageOn;
    #[automatically_derived]
    impl<
        't,
        T: Clone,
        S: PageOnReturn<'t, T, Child> + engine::states::State<Page<'t, T>>,
        Child: __rt::Returning<Page<'t, T>>,
        E,
    > __rt::Forward<S, Child, Page<'t, T>, Cx<'_, T>, E> for PageOn
    where
        T: Send,
    {
        #[inline]
        fn forward(
            state: &mut S,
            cx: &mut Cx<'_, T>,
            result: Child::ReturnedValue,
            below: &mut [__rt::Option<Page<'t, T>>],
        ) -> __rt::Result<__rt::Step<Page<'t, T>>, E> {
            let next = PageOnReturn::on_return_below(
                state,
                cx,
                result,
                __rt::below(below),
            );
            __rt::Ok(__rt::step(next))
        }
    }
    #[automatically_derived]
    impl<'t, T: Clone, E> __rt::Deliver<Cx<'_, T>, E> for Page<'t, T>
    where
        T: Send,
    {
        #[inline]
        fn deliver(
            top: &mut Self,
            cx: &mut Cx<'_, T>,
            result: PagePayload<'t, T>,
            below: &mut [__rt::Option<Self>],
        ) -> __rt::Result<__rt::Step<Self>, E> {
            match (top, result) {
                (Self::Home(state), PagePayload::Folder(result)) => {
                    __rt::ResultOf::<Folder<T>, PageOn>::to(state, cx, result, below)
                }
                (Self::Folder(state), PagePayload::Folder(result)) => {
                    __rt::ResultOf::<Folder<T>, PageOn>::to(state, cx, result, below)
                }
                _ => __rt::unexpected_result(),
            }
        }
    }
};
trait Browse<'t, T: Clone + Send> {
    fn open(&mut self, cx: &mut Cx<'_, T>, index: usize) -> Next<Self, Page<'t, T>>;
}
impl<'t, T: Clone + Send> PageStack<'t, T> {
    /// Calls `Browse::open`.
    #[inline]
    pub(crate) fn open(
        &mut self,
        cx: &mut Cx<'_, T>,
        index: usize,
    ) -> engine::states::Status {
        #[inline]
        fn run<'t, T: Clone + Send, S: engine::states::State<Page<'t, T>>>(
            stack: &mut PageStack<'t, T>,
            variant: fn(S) -> Page<'t, T>,
            method: fn(
                &mut S,
                &mut Cx<'_, T>,
                usize,
            ) -> engine::states::Next<S, Page<'t, T>>,
            cx: &mut Cx<'_, T>,
            index: usize,
        ) -> engine::states::Status {
            let stack = engine::states::__private::engine_mut(&mut stack.0);
            let state = stack.top_as(variant);
            let next = method(state, cx, index);
            stack.apply(cx, next)
        }
        let stack = engine::states::__private::engine_mut(&mut self.0);
        if stack.is_finished() {
            return engine::states::Status::Finished;
        }
        let ::core::option::Option::Some(top) = stack.top_slot() else {
            return engine::states::Status::Finished;
        };
        match *top {
            Page::Home(_) => run(self, Page::Home, Browse::<'t, T>::open, cx, index),
            Page::Folder(_) => run(self, Page::Folder, Browse::<'t, T>::open, cx, index),
        }
    }
}
#[automatically_derived]
impl<
    't,
    T: Clone + Send,
> engine::states::__private::KeepTransitionsAndHooksInOneTrait<Cx<'_, T>>
for Page<'t, T> {}
