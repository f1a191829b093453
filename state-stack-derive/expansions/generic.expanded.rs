#[cfg_attr(
    doc,
    doc = "\n | State | Edges | Result |\n |---|---|---|\n | [`Home`](Self::Home), initial | push [`Folder`](Self::Folder) |  |\n | [`Folder`](Self::Folder) | push [`Folder`](Self::Folder) | `Option<T>` |"
)]
enum Page<'t, T: Clone>
where
    T: Send,
{
    Home(Home<'t>),
    Folder(Folder<T>),
}
struct Home<'t>(&'t str);
struct Folder<T: Clone>
where
    T: Send,
{
    entries: Vec<T>,
}
/// Which state a [`type@Page`] is.
#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
#[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
#[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
enum PageId {
    Home,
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
        (&["Home", "Folder"])[self as usize]
    }
}
/// A stack of [`type@Page`] states.
struct PageStack<'t, T: Clone>(
    pub(crate) engine::states::Handle<
        engine::states::Stack<Page<'t, T>, engine::states::__private::Heap<Page<'t, T>>>,
    >,
)
where
    T: Send;
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not handle the result of `{Child}`",
    note = "write the one of `impl<'t, T: Clone> PageOnReturn<'t, T, Folder<T>> for Home<'t> where T: Send`, `impl<'t, T: Clone> PageOnReturn<'t, T, Folder<T>> for Folder<T> where T: Send` that is missing, with an `on_return` method, or leave that impl empty to ignore the result; for a `call!`, declare the edge with `call` and not `push`"
)]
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
    ) -> engine::states::__private::next_unless_the_machine_is_async!(M) {
        engine::states::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        cx: &mut Cx<'_, T>,
        result: Child::ReturnedValue,
        _below: engine::states::Below<'_, Self, M>,
    ) -> engine::states::__private::next_unless_the_machine_is_async!(M) {
        <Self as PageOnReturn<'t, T, Child, M>>::on_return(self, cx, result)
    }
}
macro_rules! __variants_of_Page {
    ([$($then:tt)*] $($input:tt)*) => {
        $($then)* ! { Page { context : Cx < '_, T >, lifetimes : 1, parameters : 1,
        variants : [Home, Folder] } $($input)* }
    };
}
use __variants_of_Page as Page;
const _: () = {
    use engine::states::__private as __rt;
    impl<'t, T: Clone> PageStack<'t, T>
    where
        T: Send,
    {
        /// A bound on the depth, or `None` if pushes can recurse.
        pub const MAX_DEPTH: __rt::Option<usize> = __rt::None;
        /// Starts a stack by entering `initial`.
        pub fn new<C>(cx: &mut C, initial: impl __rt::Initial<Page<'t, T>>) -> Self
        where
            C: ?__rt::Sized,
            Page<'t, T>: __rt::Hooks<C>,
        {
            Self(__rt::start(cx, initial))
        }
        /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
        pub fn from_states(
            states: impl __rt::IntoIterator<Item = Page<'t, T>>,
        ) -> __rt::Result<Self, __rt::InvalidStack> {
            __rt::from_states(states)
        }
    }
    impl<'t, T: Clone, S: __rt::State<Self>> __rt::From<S> for Page<'t, T>
    where
        T: Send,
    {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    impl __rt::Debug for PageId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.write_str(Self::name(*self))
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
        type Target = __rt::Handle<__rt::Stack<Page<'t, T>, __rt::Heap<Page<'t, T>>>>;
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
            __rt::Display::fmt(&self.0.0, f)
        }
    }
    impl<'t, T: Clone> __rt::Debug for PageStack<'t, T>
    where
        T: Send,
        for<'a> Page<'t, T>: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0.0, f)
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
    impl<'t, T: Clone> __rt::IntoIterator for PageStack<'t, T>
    where
        T: Send,
    {
        type Item = Page<'t, T>;
        type IntoIter = __rt::IntoIter<Page<'t, T>>;
        fn into_iter(self) -> Self::IntoIter {
            __rt::IntoIterator::into_iter(self.0.0)
        }
    }
    __rt::serde_impls!(PageStack < 't, T >, Page < 't, T >, ['t, T : Clone], [T : Send]);
    __rt::without_alloc! {
        ::core::compile_error! {
        "`heap` needs the `alloc` feature of `state-stack`: enable it, or remove `heap`"
        }
    }
    impl<'t, T: Clone> __rt::Machine for Page<'t, T>
    where
        T: Send,
    {
        type Id = PageId;
        type Stack = PageStack<'t, T>;
        type Slots = __rt::Heap<Page<'t, T>>;
        type StepPayload = PagePayload<'t, T>;
        const GRAPH: __rt::Graph<PageId> = {
            use __rt::Declared::*;
            let table = &[
                State(0, PageId::Home),
                Initial,
                Push(PageId::Folder),
                State(1, PageId::Folder),
                Returns("Option<T>"),
                Push(PageId::Folder),
            ];
            __rt::graph("Page", __rt::None, PageId::name, table)
        };
        const ID_OF_STATE: fn(&Self) -> PageId = Self::id;
        const STACK_OF_HANDLE: __rt::StackOf<Self> = PageStack;
    }
    impl<'t, T: Clone> __rt::Context<Cx<'_, T>> for Page<'t, T>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::State<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {
        const VARIANT: __rt::Parts<Self, Page<'t, T>> = (PageId::Home, Page::Home);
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
    impl<'t, T: Clone> __rt::Initial<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::CanPop<Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::CanPush<Folder<T>, Page<'t, T>> for Home<'t>
    where
        T: Send,
    {}
    impl<'t, T: Clone> __rt::State<Page<'t, T>> for Folder<T>
    where
        T: Send,
    {
        const VARIANT: __rt::Parts<Self, Page<'t, T>> = (PageId::Folder, Page::Folder);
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
    impl<'t, T: Clone> __rt::CanPush<Folder<T>, Page<'t, T>> for Folder<T>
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
    impl<'t, T: Clone> __rt::Returning<Page<'t, T>> for Folder<T>
    where
        T: Send,
    {
        type ReturnedValue = Option<T>;
    }
    impl<'t, T: Clone> __rt::Return<Page<'t, T>, Option<T>> for Folder<T>
    where
        T: Send,
    {
        const WRAP_RESULT: fn(Option<T>) -> PagePayload<'t, T> = PagePayload::Folder;
        fn peek_result<'a>(any: &'a PagePayload<'t, T>) -> __rt::Option<&'a Option<T>> {
            match any {
                PagePayload::Folder(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    impl<'t, T: Clone, E> __rt::Deliver<Cx<'_, T>, E> for Page<'t, T>
    where
        T: Send,
    {
        #[inline]
        fn deliver(
            top: &mut __rt::Option<Self>,
            cx: &mut Cx<'_, T>,
            result: PagePayload<'t, T>,
            below: __rt::Beneath<'_, Self>,
        ) -> __rt::Result<__rt::Step<Self>, E> {
            match (top, result) {
                (__rt::Some(Self::Home(state)), PagePayload::Folder(result)) => {
                    let on_return = <_ as PageOnReturn<
                        't,
                        T,
                        Folder<T>,
                    >>::on_return_below;
                    __rt::answer(|| on_return(state, cx, result, __rt::below(below)))
                }
                (__rt::Some(Self::Folder(state)), PagePayload::Folder(result)) => {
                    let on_return = <_ as PageOnReturn<
                        't,
                        T,
                        Folder<T>,
                    >>::on_return_below;
                    __rt::answer(|| on_return(state, cx, result, __rt::below(below)))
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
            (
                stack,
                cx,
                index,
            ): (&mut engine::states::Stack<Page<'t, T>>, &mut Cx<'_, T>, usize),
            variant: fn(S) -> Page<'t, T>,
            method: fn(
                &mut S,
                &mut Cx<'_, T>,
                usize,
            ) -> engine::states::Next<S, Page<'t, T>>,
        ) -> engine::states::Status {
            let state = engine::states::__private::top_as(stack, variant);
            let next = method(state, cx, index);
            engine::states::__private::apply(stack, cx, next)
        }
        let call = (&mut self.0.0, cx, index);
        if engine::states::__private::has_ended(call.0) {
            return engine::states::Status::Finished;
        }
        match *engine::states::__private::top(call.0) {
            Page::Home(_) => run(call, Page::Home, Browse::<'t, T>::open),
            Page::Folder(_) => run(call, Page::Folder, Browse::<'t, T>::open),
        }
    }
}
impl<
    't,
    T: Clone + Send,
> engine::states::__private::KeepTransitionsAndHooksInOneTrait<Cx<'_, T>>
for Page<'t, T> {}
