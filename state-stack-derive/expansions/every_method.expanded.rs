/// Where the player is.
#[cfg_attr(
    doc,
    doc = "\n | State | Edges | Result |\n |---|---|---|\n | [`Title`](Self::Title), initial | replace [`Field`](Self::Field) |  |\n | [`Field`](Self::Field) | push [`Fight`](Self::Fight) |  |\n | [`Fight`](Self::Fight) | pop_to [`Field`](Self::Field); within [`Field`](Self::Field) | `Loot` |\n | [`Pause`](Self::Pause), overlay, interrupt | reset [`Title`](Self::Title) |  |"
)]
#[derive(Debug)]
pub enum Screen {
    Title(Title),
    /// Walking about.
    Field(Field),
    Fight(Box<battle::Battle>),
    Pause(Pause),
}
/// The `Title` state of [`type@Screen`].
#[derive(Debug)]
pub struct Title;
/// Walking about.
#[derive(Debug)]
pub struct Field {
    pub steps: u32,
}
/// The `Pause` state of [`type@Screen`].
#[derive(Debug)]
pub struct Pause(pub u8);
/// Which state a [`type@Screen`] is.
#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
#[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
#[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
#[derive(Default)]
pub enum ScreenId {
    /// `Screen::Title`.
    #[default]
    Title,
    /// `Screen::Field`.
    Field,
    /// `Screen::Fight`.
    Fight,
    /// `Screen::Pause`.
    Pause,
}
impl Screen {
    /// The states and edges.
    pub const GRAPH: ::state_stack::Graph<ScreenId> = <Self as ::state_stack::Machine>::GRAPH;
    /// Which state this is.
    pub const fn id(&self) -> ScreenId {
        match self {
            Self::Title(_) => ScreenId::Title,
            Self::Field(_) => ScreenId::Field,
            Self::Fight(_) => ScreenId::Fight,
            Self::Pause(_) => ScreenId::Pause,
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
        (&["Title", "Field", "Fight", "Pause"])[self as usize]
    }
}
/// A stack of [`type@Screen`] states.
pub struct ScreenStack(pub(crate) ::state_stack::Handle<::state_stack::Stack<Screen>>);
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not handle the result of `{Child}`",
    note = "write `impl ScreenOnReturn<{Child}> for {Self}` with an `on_return` method, or leave that impl empty to ignore the result; for a `call!`, declare the edge with `call` and not `push`"
)]
pub trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _cx: &mut Game,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Screen, Failure) {
        ::core::result::Result::Ok(::state_stack::Next::stay())
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        cx: &mut Game,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Screen>,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Screen, Failure) {
        <Self as ScreenOnReturn<Child>>::on_return(self, cx, result)
    }
}
macro_rules! __variants_of_Screen {
    ([$($then:tt)*] $($input:tt)*) => {
        $($then)* ! { Screen { context : Game, error : Failure, variants : [Title, Field,
        * Fight, Pause] } $($input)* }
    };
}
pub(crate) use __variants_of_Screen as Screen;
const _: () = {
    use ::state_stack::__private as __rt;
    impl ScreenStack {
        /// A bound on the depth, or `None` if pushes can recurse.
        pub const MAX_DEPTH: __rt::Option<usize> = __rt::Some(3);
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
    impl __rt::IntoIterator for ScreenStack {
        type Item = Screen;
        type IntoIter = __rt::IntoIter<Screen>;
        fn into_iter(self) -> Self::IntoIter {
            __rt::IntoIterator::into_iter(self.0.0)
        }
    }
    __rt::serde_impls!(ScreenStack, Screen, [], []);
    #[automatically_derived]
    impl __rt::Default for Screen {
        fn default() -> Self {
            Self::Title(Title)
        }
    }
    impl __rt::Machine for Screen {
        type Id = ScreenId;
        type Stack = ScreenStack;
        type Slots = __rt::Inline<Screen, u8, 3>;
        type StepPayload = ScreenPayload;
        const GRAPH: __rt::Graph<ScreenId> = {
            use __rt::Declared::*;
            let table = &[
                State(0, ScreenId::Title),
                Initial,
                Replace(ScreenId::Field),
                State(1, ScreenId::Field),
                Push(ScreenId::Fight),
                State(2, ScreenId::Fight),
                Cancel,
                Returns("Loot"),
                Within(ScreenId::Field),
                PopTo(ScreenId::Field),
                State(3, ScreenId::Pause),
                Overlay,
                Interrupt,
                Reset(ScreenId::Title),
            ];
            __rt::graph("Screen", __rt::None, ScreenId::name, table)
        };
        const ID_OF_STATE: fn(&Self) -> ScreenId = Self::id;
        const STACK_OF_HANDLE: __rt::StackOf<Self> = ScreenStack;
        fn is_overlay(state: &Self) -> bool {
            match state {
                Self::Pause(_) => true,
                _ => false,
            }
        }
        const HAS_INTERRUPTS: bool = true;
        fn is_interrupt(state: &Self) -> bool {
            match state {
                Self::Pause(_) => true,
                _ => false,
            }
        }
        const HAS_LIMITS: bool = true;
        #[inline]
        fn limit_of_id(id: ScreenId) -> __rt::Option<(usize, usize)> {
            match id {
                ScreenId::Pause => __rt::Some((1, 0)),
                _ => __rt::None,
            }
        }
        fn cancel_result_of(any: ScreenId) -> __rt::Option<ScreenPayload> {
            match any {
                ScreenId::Fight => <battle::Battle as __rt::State<Self>>::cancel_result(),
                _ => __rt::None,
            }
        }
    }
    impl __rt::Context<Game> for Screen {
        const OBSERVED: bool = true;
        fn observe(cx: &mut Game, transition: __rt::Transition<ScreenId>) {
            log(cx, transition);
        }
    }
    impl __rt::State<Screen> for Title {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Title, Screen::Title);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Title(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Title(state)) => __rt::Ref(state),
                _ => __rt::fieldless(any, Self),
            }
        }
    }
    impl __rt::StateNotMarkedShared for Title {
        type Machine = Screen;
    }
    impl __rt::Initial<Screen> for Title {}
    impl __rt::CanPop<Screen> for Title {}
    impl __rt::CanReplace<Field, Screen> for Title {}
    impl __rt::State<Screen> for Field {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Field, Screen::Field);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Field(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Field(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Field {
        type Machine = Screen;
    }
    impl __rt::CanPop<Screen> for Field {}
    impl __rt::CanPush<battle::Battle, Screen> for Field {}
    impl __rt::State<Screen> for battle::Battle {
        const VARIANT: __rt::Parts<Self, Screen> = (
            ScreenId::Fight,
            |state| Screen::Fight(__rt::From::from(state)),
        );
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Fight(state)) => __rt::Mut(&mut **state),
                __rt::Ref(Screen::Fight(state)) => __rt::Ref(&**state),
                _ => __rt::Missing,
            }
        }
        const HAS_RESULT: bool = true;
        fn cancel_result() -> __rt::Option<ScreenPayload> {
            let result: Loot = Loot::NONE;
            __rt::Some(ScreenPayload::Fight(result))
        }
    }
    impl __rt::StateNotMarkedShared for battle::Battle {
        type Machine = Screen;
    }
    impl __rt::Within<Field, Screen> for battle::Battle {}
    impl __rt::CanPopTo<Field, Screen> for battle::Battle {}
    impl __rt::State<Screen> for Pause {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Pause, Screen::Pause);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Pause(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Pause(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Pause {
        type Machine = Screen;
    }
    impl __rt::Interrupt<Screen> for Pause {}
    impl __rt::CanPop<Screen> for Pause {}
    impl __rt::CanReset<Title, Screen> for Pause {}
    pub enum ScreenPayload {
        Fight((Loot)),
    }
    impl<T> __rt::Returning<Screen> for battle::Battle
    where
        Loot: __rt::Itself<Is = T>,
    {
        type ReturnedValue = T;
    }
    impl __rt::Return<Screen, Loot> for battle::Battle {
        const WRAP_RESULT: fn(Loot) -> ScreenPayload = ScreenPayload::Fight;
        fn peek_result(any: &ScreenPayload) -> __rt::Option<&Loot> {
            match any {
                ScreenPayload::Fight(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    impl __rt::Deliver<Game, Failure> for Screen {
        #[inline]
        fn deliver(
            top: &mut __rt::Option<Self>,
            cx: &mut Game,
            result: ScreenPayload,
            below: __rt::Beneath<'_, Self>,
        ) -> __rt::Result<__rt::Step<Self>, Failure> {
            match (top, result) {
                (__rt::Some(Self::Field(state)), ScreenPayload::Fight(result)) => {
                    let on_return = <_ as ScreenOnReturn<
                        battle::Battle,
                    >>::on_return_below;
                    __rt::try_answer(|| on_return(state, cx, result, __rt::below(below)))
                }
                _ => __rt::unexpected_result(),
            }
        }
    }
};
pub trait Scene {
    /// Runs one frame.
    async fn update(
        &mut self,
        game: &mut Game,
        below: Below<'_, Self, Screen>,
    ) -> Result<Next<Self, Screen>, Failure>;
    fn hurt(
        &mut self,
        _game: &mut Game,
        _amount: u8,
    ) -> Result<Option<Next<Self, Screen>>, Failure> {
        Ok(None)
    }
    fn draw<D: Display>(&self, display: &mut D, layer: Layer) -> Result<(), D::Error>;
    fn resize(&mut self, size: (u16, u16));
    fn title(&self) -> &str;
    fn enter(&mut self, game: &mut Game);
}
impl ScreenStack {
    /// Runs one frame.
    #[inline]
    pub async fn update(
        &mut self,
        game: &mut Game,
    ) -> Result<::state_stack::Status, Failure> {
        let stack = &mut self.0.0;
        if ::state_stack::__private::has_ended(stack) {
            return ::core::result::Result::Ok(::state_stack::Status::Finished);
        }
        match *::state_stack::__private::top(stack) {
            Screen::Title(_) => {
                async {
                    let (state, below) = ::state_stack::__private::split_top_as(
                        stack,
                        Screen::Title,
                    );
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    ::state_stack::__private::try_apply(stack, game, next)
                }
                    .await
            }
            Screen::Field(_) => {
                async {
                    let (state, below) = ::state_stack::__private::split_top_as(
                        stack,
                        Screen::Field,
                    );
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    ::state_stack::__private::try_apply(stack, game, next)
                }
                    .await
            }
            Screen::Fight(_) => {
                async {
                    let (state, below) = ::state_stack::__private::split_top_as(
                        stack,
                        ::state_stack::__private::boxed(Screen::Fight),
                    );
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    ::state_stack::__private::try_apply(stack, game, next)
                }
                    .await
            }
            Screen::Pause(_) => {
                async {
                    let (state, below) = ::state_stack::__private::split_top_as(
                        stack,
                        Screen::Pause,
                    );
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    ::state_stack::__private::try_apply(stack, game, next)
                }
                    .await
            }
        }
    }
    /// Calls `Scene::hurt`.
    #[inline]
    pub fn hurt(
        &mut self,
        game: &mut Game,
        amount: u8,
    ) -> Result<Option<::state_stack::Status>, Failure> {
        #[inline]
        fn run<S: ::state_stack::State<Screen>>(
            (
                stack,
                index,
                game,
                amount,
            ): (
                &mut ::state_stack::Stack<Screen>,
                ::core::primitive::usize,
                &mut Game,
                u8,
            ),
            variant: fn(S) -> Screen,
            method: fn(
                &mut S,
                &mut Game,
                u8,
            ) -> Result<Option<::state_stack::Next<S, Screen>>, Failure>,
        ) -> Result<Option<::state_stack::Status>, Failure> {
            let (state, _) = ::state_stack::__private::split_at_as(
                stack,
                index,
                variant,
            );
            let next = method(state, game, amount)?;
            ::state_stack::__private::try_apply_bubbled(stack, index, game, next)
        }
        let mut previous = ::core::option::Option::None;
        loop {
            let stack = &mut self.0.0;
            let ::core::option::Option::Some(index) = ::state_stack::__private::bubble(
                stack,
                previous,
            ) else {
                break ::core::result::Result::Ok(::core::option::Option::None);
            };
            let amount = ::state_stack::__private::clone_argument(&amount);
            let top = ::state_stack::__private::at(stack, index);
            let taken = match *top {
                Screen::Title(_) => {
                    run((stack, index, game, amount), Screen::Title, Scene::hurt)
                }
                Screen::Field(_) => {
                    run((stack, index, game, amount), Screen::Field, Scene::hurt)
                }
                Screen::Fight(_) => {
                    run(
                        (stack, index, game, amount),
                        ::state_stack::__private::boxed(Screen::Fight),
                        Scene::hurt,
                    )
                }
                Screen::Pause(_) => {
                    run((stack, index, game, amount), Screen::Pause, Scene::hurt)
                }
            };
            let ::core::result::Result::Ok(::core::option::Option::None) = taken else {
                break taken;
            };
            previous = ::core::option::Option::Some(index);
        }
    }
    /// Calls `Scene::draw`.
    #[inline]
    pub fn draw<D: Display>(&self, display: &mut D) -> Result<(), D::Error> {
        let stack = &self.0.0;
        for layer in ::state_stack::__private::layers(
            ::state_stack::__private::first_visible(stack),
            stack,
        ) {
            let state = ::state_stack::__private::at(stack, layer.index());
            Screen::draw::<D>(state, display, layer)?;
        }
        ::core::result::Result::Ok(())
    }
    /// Calls `Scene::resize`.
    #[inline]
    pub fn resize(&mut self, size: (u16, u16)) {
        let stack = &mut self.0.0;
        for (_, state) in ::state_stack::__private::layers_mut(0, stack) {
            let size = ::state_stack::__private::clone_argument(&size);
            Screen::resize(state, size);
        }
    }
    /// Calls `Scene::title`.
    #[inline]
    pub fn title(&self) -> ::core::option::Option<&str> {
        let stack = &self.0.0;
        let top = stack.top()?;
        ::core::option::Option::Some(Screen::title(top))
    }
}
impl Screen {
    /// Calls `Scene::draw`.
    #[inline]
    pub fn draw<D: Display>(
        &self,
        display: &mut D,
        layer: Layer,
    ) -> Result<(), D::Error> {
        match self {
            Screen::Title(state) => Scene::draw::<D>(state, display, layer),
            Screen::Field(state) => Scene::draw::<D>(state, display, layer),
            Screen::Fight(state) => Scene::draw::<D>(&**state, display, layer),
            Screen::Pause(state) => Scene::draw::<D>(state, display, layer),
        }
    }
    /// Calls `Scene::resize`.
    #[inline]
    pub fn resize(&mut self, size: (u16, u16)) {
        match self {
            Screen::Title(state) => Scene::resize(state, size),
            Screen::Field(state) => Scene::resize(state, size),
            Screen::Fight(state) => Scene::resize(&mut **state, size),
            Screen::Pause(state) => Scene::resize(state, size),
        }
    }
    /// Calls `Scene::title`.
    #[inline]
    pub fn title(&self) -> &str {
        match self {
            Screen::Title(state) => Scene::title(state),
            Screen::Field(state) => Scene::title(state),
            Screen::Fight(state) => Scene::title(&**state),
            Screen::Pause(state) => Scene::title(state),
        }
    }
}
impl ::state_stack::__private::KeepTransitionsAndHooksInOneTrait<Game> for Screen {
    const HAS_HOOKS: bool = true;
    #[inline]
    fn enter(
        state: &mut Self,
        game: &mut Game,
        _: ::state_stack::__private::Beneath<'_, Self>,
    ) {
        match state {
            Screen::Title(state) => Scene::enter(state, game),
            Screen::Field(state) => Scene::enter(state, game),
            Screen::Fight(state) => Scene::enter(&mut **state, game),
            Screen::Pause(state) => Scene::enter(state, game),
        }
    }
}
