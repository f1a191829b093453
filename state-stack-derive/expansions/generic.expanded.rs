/// | State | Edges | Result |
/// |---|---|---|
/// | [`Home`](Self::Home), initial | push [`Folder`](Self::Folder) |  |
/// | [`Folder`](Self::Folder) | push [`Folder`](Self::Folder) | `Option<T>` |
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
    engine::states::Stack<Page<'t, T>, engine::states::__private::Heap<Page<'t, T>>>,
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
/// Receives the result of `Child`, in the state below it.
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
        _result: Child::Result,
    ) -> engine::states::Next<Self, M> {
        engine::states::Next::stay()
    }
}
macro_rules! __variants_of_Page {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Page true false 2usize(Cx < '_, T >) () [Home Folder]
        $($input)* }
    };
}
use __variants_of_Page as Page;
const _: () = {
    use engine::states::__private as __rt;
    impl<'t, T: Clone, S: engine::states::State<Self>> __rt::From<S> for Page<'t, T>
    where
        T: Send,
    {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    impl __rt::Display for PageId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    impl<'t, T: Clone> __rt::Deref for PageStack<'t, T>
    where
        T: Send,
    {
        type Target = engine::states::Stack<
            Page<'t, T>,
            engine::states::__private::Heap<Page<'t, T>>,
        >;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
    impl<'t, T: Clone> __rt::DerefMut for PageStack<'t, T>
    where
        T: Send,
    {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.0
        }
    }
    impl<'t, T: Clone> __rt::Display for PageStack<'t, T>
    where
        T: Send,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Display::fmt(&self.0, f)
        }
    }
    impl<'t, T: Clone> __rt::Debug for PageStack<'t, T>
    where
        T: Send,
        for<'a> Page<'t, T>: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0, f)
        }
    }
    impl<'t, T: Clone> __rt::Clone for PageStack<'t, T>
    where
        T: Send,
        for<'a> Page<'t, T>: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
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
    impl<'t, T: Clone> engine::states::Machine for Page<'t, T>
    where
        T: Send,
    {
        type Id = PageId;
        type Result = PageResult<'t, T>;
        const ENUM_NAME: &'static str = "Page";
        const GRAPH_ROWS: &'static [__rt::Row<PageId>] = {
            use __rt::Declared::*;
            &[
                (PageId::Home, "Home", &[Initial, Push(PageId::Folder)]),
                (PageId::Folder, "Folder", &[Returns("Option<T>"), Push(PageId::Folder)]),
            ]
        };
        fn id_of(state: &Self) -> PageId {
            Self::id(state)
        }
    }
    impl<'t, T: Clone> __rt::Context<Cx<'_, T>> for Page<'t, T>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::Variant<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {
        const VARIANT: __rt::Parts<Self, Page<'t, T>> = (PageId::Home, Page::Home);
        fn from_variant<'a>(
            any: __rt::Access<'a, Page<'t, T>>,
        ) -> __rt::Access<'a, Self> {
            match any {
                __rt::Ref(Page::Home(state)) => __rt::Ref(state),
                __rt::Mut(Page::Home(state)) => __rt::Mut(state),
                _ => __rt::Missing,
            }
        }
    }
    impl<'t, T: Clone> __rt::Initial<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::Pop<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::Push<Page<'t, T>, Folder<T>> for Home<'t>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::Variant<Page<'t, T>> for Folder<T>
    where
        T: Send,
    {
        const VARIANT: __rt::Parts<Self, Page<'t, T>> = (PageId::Folder, Page::Folder);
        const HAS_RESULT: bool = true;
        fn from_variant<'a>(
            any: __rt::Access<'a, Page<'t, T>>,
        ) -> __rt::Access<'a, Self> {
            match any {
                __rt::Ref(Page::Folder(state)) => __rt::Ref(state),
                __rt::Mut(Page::Folder(state)) => __rt::Mut(state),
                _ => __rt::Missing,
            }
        }
    }
    impl<'t, T: Clone> __rt::Push<Page<'t, T>, Folder<T>> for Folder<T>
    where
        T: Send,
    {}
    enum PageResult<'t, T: Clone>
    where
        T: Send,
    {
        Folder(Option<T>),
        Never(__rt::Infallible, __rt::PhantomData<fn() -> Page<'t, T>>),
    }
    impl<'t, T: Clone> __rt::Returning<Page<'t, T>> for Folder<T>
    where
        T: Send,
    {
        type Result = Option<T>;
    }
    impl<'t, T: Clone> __rt::Return<Page<'t, T>, Option<T>> for Folder<T>
    where
        T: Send,
    {
        fn wrap_result(value: Option<T>) -> PageResult<'t, T> {
            PageResult::Folder(value)
        }
        fn peek_result<'a>(any: &'a PageResult<'t, T>) -> __rt::Option<&'a Option<T>> {
            if let PageResult::Folder(value) = any {
                __rt::Some(value)
            } else {
                __rt::None
            }
        }
    }
    struct PageOn;
    impl<
        't,
        T: Clone,
        S: PageOnReturn<'t, T, Child>,
        Child: __rt::Returning<Page<'t, T>>,
    > __rt::Forward<S, Child, Page<'t, T>, Cx<'_, T>> for PageOn
    where
        T: Send,
    {
        fn forward(
            state: &mut S,
            cx: &mut Cx<'_, T>,
            result: Child::Result,
        ) -> __rt::Result<engine::states::Next<S, Page<'t, T>>> {
            __rt::Ok(PageOnReturn::on_return(state, cx, result))
        }
    }
    impl<'t, T: Clone> __rt::Deliver<Cx<'_, T>> for Page<'t, T>
    where
        T: Send,
    {
        #[inline]
        fn deliver(
            below: &mut Self,
            cx: &mut Cx<'_, T>,
            result: PageResult<'t, T>,
        ) -> __rt::Result<__rt::Step<Self>> {
            match (below, result) {
                (Self::Home(state), PageResult::Folder(result)) => {
                    __rt::ResultOf::<Folder<T>, PageOn>::to(state, cx, result)
                }
                (Self::Folder(state), PageResult::Folder(result)) => {
                    __rt::ResultOf::<Folder<T>, PageOn>::to(state, cx, result)
                }
                _ => __rt::Ok(__rt::Step::Stay),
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
        let stack = engine::states::__private::engine_mut(self);
        let ::core::option::Option::Some(top) = stack.top_mut() else {
            return engine::states::Status::Finished;
        };
        match top {
            Page::Home(state) => {
                let next = Browse::<'t, T>::open(state, cx, index);
                stack.apply(cx, next)
            }
            Page::Folder(state) => {
                let next = Browse::<'t, T>::open(state, cx, index);
                stack.apply(cx, next)
            }
        }
    }
}
impl<
    't,
    T: Clone + Send,
> engine::states::__private::KeepTransitionsAndHooksInOneTrait<Cx<'_, T>>
for Page<'t, T> {}
