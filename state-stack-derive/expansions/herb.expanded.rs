#[cfg_attr(
    doc,
    doc = "\n | State | Edges | Result |\n |---|---|---|\n | [`Bag`](Self::Bag), initial | call [`Confirm`](Self::Confirm) |  |\n | [`Confirm`](Self::Confirm) |  | `bool` |"
)]
enum Screen {
    Bag(Bag),
    Confirm(Confirm),
}
struct Bag;
struct Confirm;
/// Which state a [`type@Screen`] is.
#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
#[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
#[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
enum ScreenId {
    Bag,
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
        (&["Bag", "Confirm"])[self as usize]
    }
}
/// A stack of [`type@Screen`] states.
struct ScreenStack(pub(crate) ::state_stack::Handle<::state_stack::Stack<Screen>>);
const __ScreenIsMarked: bool = ::state_stack::__private::is_marked::<Bag, Screen>();
#[doc(hidden)]
enum __ScreenFrame {
    Bag(::state_stack::__private::FrameOf<Bag, Screen, __ScreenIsMarked>),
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
        _cx: &mut Game,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Screen) {
        ::state_stack::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        cx: &mut Game,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Screen>,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Screen) {
        <Self as ScreenOnReturn<Child>>::on_return(self, cx, result)
    }
}
macro_rules! __variants_of_Screen {
    ([$($then:tt)*] $($input:tt)*) => {
        $($then)* ! { Screen { context : Game, variants : [Bag { Bag state[1] () },
        Confirm { Confirm state[] bool }] } $($input)* }
    };
}
use __variants_of_Screen as Screen;
const _: () = {
    use ::state_stack::__private as __rt;
    impl ScreenStack {
        /// A bound on the depth, or `None` if pushes can recurse.
        pub const MAX_DEPTH: __rt::Option<usize> = __rt::Some(2);
        /// Starts a stack by entering `initial`.
        pub fn new<C>(cx: &mut C, initial: impl __rt::Initial<Screen>) -> Self
        where
            C: ?__rt::Sized,
            Screen: __rt::Hooks<C>,
        {
            Self(__rt::start(cx, initial))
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
        type Target = __rt::Handle<__rt::Stack<Screen>>;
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
    impl __rt::Debug for ScreenStack
    where
        for<'a> Screen: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0.0, f)
        }
    }
    impl __rt::Clone for ScreenStack
    where
        for<'a> Screen: __rt::Clone,
        for<'a> __ScreenFrame: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    impl __rt::PartialEq for ScreenStack
    where
        for<'a> Screen: __rt::PartialEq,
        for<'a> __ScreenFrame: __rt::PartialEq,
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
    __rt::serde_impls!(ScreenStack, Screen, [], [], __ScreenFrame);
    impl __rt::Machine for Screen {
        type Id = ScreenId;
        type Stack = ScreenStack;
        type Slots = __rt::Inline<
            Screen,
            u8,
            2,
            (),
            __rt::InlineFrames<__ScreenFrame, 2>,
        >;
        type StepPayload = ScreenPayload;
        const GRAPH: __rt::Graph<ScreenId> = {
            use __rt::Declared::*;
            let table = &[
                State(0, ScreenId::Bag),
                Initial,
                Push(ScreenId::Confirm),
                Call(ScreenId::Confirm),
                State(1, ScreenId::Confirm),
                Returns("bool"),
            ];
            __rt::graph("Screen", __rt::None, ScreenId::name, table)
        };
        const ID_OF_STATE: fn(&Self) -> ScreenId = Self::id;
        const STACK_OF_HANDLE: __rt::StackOf<Self> = ScreenStack;
        const HAS_CALLS: bool = true;
        fn ids_of_payload(any: &ScreenPayload) -> &'static [ScreenId] {
            match any {
                ScreenPayload::CallConfirm(..) => &[ScreenId::Confirm],
                _ => &[],
            }
        }
        #[inline]
        fn take_from_payload(any: &mut ScreenPayload) -> __rt::Option<Self> {
            match any {
                ScreenPayload::CallConfirm(state, _) => state.take().map(Self::Confirm),
                _ => __rt::None,
            }
        }
    }
    impl __rt::Context<Game> for Screen {}
    impl __rt::State<Screen> for Bag {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Bag, Screen::Bag);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Bag(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Bag(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Bag {
        type Machine = Screen;
    }
    impl __rt::Initial<Screen> for Bag {}
    impl __rt::CanPop<Screen> for Bag {}
    impl __rt::State<Screen> for Confirm {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Confirm, Screen::Confirm);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Confirm(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Confirm(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
        const HAS_RESULT: bool = true;
        fn peek_in_payload(any: &ScreenPayload) -> __rt::Option<&Self> {
            match any {
                ScreenPayload::CallConfirm(state, _) => state.as_ref(),
                _ => __rt::None,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Confirm {
        type Machine = Screen;
    }
    enum ScreenPayload {
        Confirm(bool),
        Frame(__ScreenFrame),
        CallConfirm(__rt::Option<Confirm>, __ScreenFrame),
    }
    impl __rt::Returning<Screen> for Confirm {
        type ReturnedValue = bool;
    }
    impl __rt::Return<Screen, bool> for Confirm {
        const WRAP_RESULT: fn(bool) -> ScreenPayload = ScreenPayload::Confirm;
        fn peek_result(any: &ScreenPayload) -> __rt::Option<&bool> {
            match any {
                ScreenPayload::Confirm(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    impl __rt::Callee<1> for Screen {
        type State = Confirm;
        type Result = bool;
    }
    impl __rt::CanCall<Confirm, bool, Screen> for Bag {
        type Frame = __rt::FrameOf<Bag, Screen, __ScreenIsMarked>;
        #[inline]
        fn wrap_call(state: Confirm, frame: Self::Frame) -> ScreenPayload {
            ScreenPayload::CallConfirm(__rt::Some(state), __ScreenFrame::Bag(frame))
        }
        #[inline]
        fn unwrap_result(any: __rt::Option<ScreenPayload>) -> bool {
            match any {
                __rt::Some(ScreenPayload::Confirm(result)) => result,
                _ => __rt::unexpected_result(),
            }
        }
    }
    impl __rt::AnyFrame<Screen> for __ScreenFrame {
        fn hash_call(&self, hasher: &mut impl ::core::hash::Hasher) {
            match self {
                Self::Bag(frame) => __rt::hash_variant(frame, hasher),
            }
        }
        #[inline]
        fn into_payload(self) -> ScreenPayload {
            ScreenPayload::Frame(self)
        }
        #[inline]
        fn from_payload(any: ScreenPayload) -> __rt::Option<Self> {
            match any {
                ScreenPayload::Frame(frame) | ScreenPayload::CallConfirm(_, frame) => {
                    __rt::Some(frame)
                }
                _ => __rt::None,
            }
        }
    }
    __rt::frame_impls!(
        [] __ScreenFrame, [] [__rt::FrameOf < Bag, Screen, __ScreenIsMarked >] Bag(own
        other)
    );
    __rt::frame_serde!(
        @ machine[] __ScreenFrame, [] 0 Bag(__rt::FrameOf < Bag, Screen, __ScreenIsMarked
        >)
    );
    __rt::frame_visit!(
        @ machine[] __ScreenFrame, [] 0 Bag(__rt::FrameOf < Bag, Screen, __ScreenIsMarked
        >)
    );
    impl<E> __rt::Deliver<Game, E> for Screen {
        #[inline]
        fn go_on(
            top: &mut __rt::Option<Self>,
            cx: &mut Game,
            frame: __rt::Option<ScreenPayload>,
            result: __rt::Option<ScreenPayload>,
            below: __rt::Beneath<'_, Self>,
        ) -> __rt::Result<__rt::Step<Self>, E> {
            match top {
                __rt::Some(Self::Bag(state)) => {
                    let frame = match frame {
                        __rt::Some(ScreenPayload::Frame(__ScreenFrame::Bag(frame))) => {
                            __rt::Some(frame)
                        }
                        _ => __rt::None,
                    };
                    __rt::Ok(
                        __rt::infallible(
                            <__rt::FrameOf<
                                Bag,
                                Screen,
                                __ScreenIsMarked,
                            >>::resume(frame, state, cx, result, below),
                        ),
                    )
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
            (stack, game, key): (&mut ::state_stack::Stack<Screen>, &mut Game, char),
            variant: fn(S) -> Screen,
            method: fn(&mut S, &mut Game, char) -> ::state_stack::Next<S, Screen>,
        ) -> ::state_stack::Status {
            let state = ::state_stack::__private::top_as(stack, variant);
            let next = method(state, game, key);
            ::state_stack::__private::apply(stack, game, next)
        }
        let call = (&mut self.0.0, game, key);
        if ::state_stack::__private::has_ended(call.0) {
            return ::state_stack::Status::Finished;
        }
        match *::state_stack::__private::top(call.0) {
            Screen::Bag(_) => run(call, Screen::Bag, Scene::key),
            Screen::Confirm(_) => run(call, Screen::Confirm, Scene::key),
        }
    }
}
impl ::state_stack::__private::KeepTransitionsAndHooksInOneTrait<Game> for Screen {}
const _: () = {
    use ::state_stack::__private as __rt;
    impl Scene for Bag {
        fn key(&mut self, game: &mut Game, key: char) -> Next<Self> {
            let condition_2: bool;
            if (key == 'd') {
                let called_3: __rt::Called<Screen, 1> = Confirm;
                if __rt::WAITS {
                    return __rt::Call::<
                        Self,
                        Screen,
                        1,
                    >::start(called_3, __BagFrame::InKey1());
                }
                let result_4 = __rt::Call::<Self, Screen, 1>::result(__rt::None);
                condition_2 = result_4;
            } else {
                condition_2 = false;
            }
            if condition_2 {
                game.herbs -= 1;
            }
            return Next::stay();
        }
    }
    #[allow(
        warnings,
        unused,
        clippy::all,
        clippy::pedantic,
        clippy::nursery,
        clippy::restriction
    )]
    trait __BagAfterCalls {
        fn key_after_call(
            &mut self,
            cx: &mut Game,
            frame: __BagFrame,
            result: __rt::Option<<Screen as __rt::Machine>::StepPayload>,
            below: __rt::Beneath<'_, Screen>,
        ) -> Next<Bag>;
    }
    #[allow(
        warnings,
        unused,
        clippy::all,
        clippy::pedantic,
        clippy::nursery,
        clippy::restriction
    )]
    impl __BagAfterCalls for Bag {
        #[inline]
        fn key_after_call(
            &mut self,
            cx: &mut Game,
            frame: __BagFrame,
            result: __rt::Option<<Screen as __rt::Machine>::StepPayload>,
            mut below: __rt::Beneath<'_, Screen>,
        ) -> Next<Self> {
            match frame {
                __BagFrame::InKey1() => {
                    let game = &mut *cx;
                    let condition_2: bool;
                    {
                        let result_4 = __rt::Call::<Self, Screen, 1>::result(result);
                        condition_2 = result_4;
                    }
                    if condition_2 {
                        game.herbs -= 1;
                    }
                    return Next::stay();
                }
                _ => return __rt::never(),
            }
        }
    }
    pub enum __BagFrame {
        InKey1(),
    }
    __rt::frame_impls!([] __BagFrame, [] [] InKey1());
    __rt::frame_serde!([] __BagFrame, [] [] "key 559ac17231799cdd" 1 InKey1());
    __rt::frame_visit!([] __BagFrame, []);
    impl __rt::MarkOneImplForEachState<Screen> for Bag {
        type Frame = __BagFrame;
    }
    impl __BagFrame {
        #[inline]
        pub(crate) fn resume(
            frame: __rt::Option<Self>,
            state: &mut Bag,
            cx: &mut (Game),
            result: __rt::Option<<Screen as __rt::Machine>::StepPayload>,
            below: __rt::Beneath<'_, Screen>,
        ) -> __rt::Result<__rt::Step<Screen>, __rt::Infallible> {
            match frame {
                __rt::Some(frame @ (Self::InKey1(..))) => {
                    __rt::Ok(
                        __rt::step(
                            <_ as __BagAfterCalls>::key_after_call(
                                state,
                                cx,
                                frame,
                                result,
                                below,
                            ),
                        ),
                    )
                }
                _ => __rt::never(),
            }
        }
    }
};
