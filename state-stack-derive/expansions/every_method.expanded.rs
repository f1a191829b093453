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
        match self {
            Self::Title => "Title",
            Self::Field => "Field",
            Self::Fight => "Fight",
            Self::Pause => "Pause",
        }
    }
}
/// A stack of [`type@Screen`] states.
pub struct ScreenStack(
    pub(crate) ::state_stack::Stack<
        Screen,
        ::state_stack::__private::Inline<Screen, u8, 3>,
    >,
);
impl ScreenStack {
    /// A bound on the depth, or `None` if pushes can recurse.
    pub const MAX_DEPTH: ::core::option::Option<usize> = ::core::option::Option::Some(3);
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
pub trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _cx: &mut Game,
        _result: Child::ReturnedValue,
    ) -> ::core::result::Result<::state_stack::Next<Self, Screen>, Failure> {
        ::core::result::Result::Ok(::state_stack::Next::stay())
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        cx: &mut Game,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Screen>,
    ) -> ::core::result::Result<::state_stack::Next<Self, Screen>, Failure> {
        <Self as ScreenOnReturn<Child>>::on_return(self, cx, result)
    }
}
macro_rules! __variants_of_Screen {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Screen { context : Game, error : Failure, variants : [Title,
        Field, * Fight, Pause] } $($input)* }
    };
}
pub(crate) use __variants_of_Screen as Screen;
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
        type StackSlots = __rt::Inline<Screen, u8, 3>;
        fn empty_stack() -> ScreenStack {
            ScreenStack(__rt::Default::default())
        }
    }
    #[automatically_derived]
    impl __rt::Deref for ScreenStack {
        type Target = ::state_stack::Stack<Screen, __rt::Inline<Screen, u8, 3>>;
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
    impl __rt::Default for Screen {
        fn default() -> Self {
            Self::Title(Title)
        }
    }
    #[automatically_derived]
    impl ::state_stack::Machine for Screen {
        type Id = ScreenId;
        type StepPayload = ScreenPayload;
        const ENUM_NAME: &'static str = "Screen";
        const GRAPH_ROWS: &'static [__rt::Row<ScreenId>] = {
            use __rt::Declared::*;
            &[
                __rt::Row {
                    id: ScreenId::Title,
                    name: "Title",
                    options: &[Initial, Replace(ScreenId::Field)],
                },
                __rt::Row {
                    id: ScreenId::Field,
                    name: "Field",
                    options: &[Push(ScreenId::Fight)],
                },
                __rt::Row {
                    id: ScreenId::Fight,
                    name: "Fight",
                    options: &[
                        Cancel,
                        Returns("Loot"),
                        Within(ScreenId::Field),
                        PopTo(ScreenId::Field),
                    ],
                },
                __rt::Row {
                    id: ScreenId::Pause,
                    name: "Pause",
                    options: &[Overlay, Interrupt, Reset(ScreenId::Title)],
                },
            ]
        };
        fn id_of(state: &Self) -> ScreenId {
            Self::id(state)
        }
        fn is_overlay(state: &Self) -> bool {
            match state {
                Self::Pause(_) => true,
                _ => false,
            }
        }
        fn is_interrupt(state: &Self) -> bool {
            match state {
                Self::Pause(_) => true,
                _ => false,
            }
        }
    }
    #[automatically_derived]
    impl __rt::Context<Game> for Screen {
        const OBSERVED: bool = true;
        fn observe(cx: &mut Game, transition: ::state_stack::Transition<ScreenId>) {
            log(cx, transition);
        }
    }
    #[automatically_derived]
    impl __rt::Variant<Screen> for Title {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Title,
            wrap: Screen::Title,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Title(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Title(state)) => __rt::Ref(state),
                __rt::Owned(Screen::Title(state)) => __rt::Owned(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Title {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Initial<Screen> for Title {}
    #[automatically_derived]
    impl __rt::Pop<Screen> for Title {}
    #[automatically_derived]
    impl __rt::Replace<Screen, Field> for Title {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Field {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Field,
            wrap: Screen::Field,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Field(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Field(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Field {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Pop<Screen> for Field {}
    #[automatically_derived]
    impl __rt::Push<Screen, battle::Battle> for Field {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for battle::Battle {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Fight,
            wrap: |state| Screen::Fight(__rt::From::from(state)),
        };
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
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for battle::Battle {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Within<Screen, Field> for battle::Battle {}
    #[automatically_derived]
    impl __rt::PopTo<Screen, Field> for battle::Battle {}
    #[automatically_derived]
    impl __rt::Variant<Screen> for Pause {
        const VARIANT: __rt::Parts<Self, Screen> = __rt::Parts {
            id: ScreenId::Pause,
            wrap: Screen::Pause,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Screen::Pause(state)) => __rt::Mut(state),
                __rt::Ref(Screen::Pause(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Pause {
        type Machine = Screen;
    }
    #[automatically_derived]
    impl __rt::Interrupt<Screen> for Pause {}
    #[automatically_derived]
    impl __rt::Pop<Screen> for Pause {}
    #[automatically_derived]
    impl __rt::Reset<Screen, Title> for Pause {}
    pub enum ScreenPayload {
        Fight((Loot)),
    }
    #[automatically_derived]
    impl<T> __rt::Returning<Screen> for battle::Battle
    where
        Loot: __rt::Itself<Is = T>,
    {
        type ReturnedValue = T;
    }
    #[automatically_derived]
    impl __rt::Return<Screen, Loot> for battle::Battle {
        fn wrap_result(value: Loot) -> ScreenPayload {
            ScreenPayload::Fight(value)
        }
        fn peek_result(any: &ScreenPayload) -> __rt::Option<&Loot> {
            match any {
                ScreenPayload::Fight(value) => __rt::Some(value),
                _ => __rt::None,
            }
        }
    }
    struct ScreenOn;
    #[automatically_derived]
    impl<
        S: ScreenOnReturn<Child> + ::state_stack::State<Screen>,
        Child: __rt::Returning<Screen>,
    > __rt::Forward<S, Child, Screen, Game, Failure> for ScreenOn {
        #[inline]
        fn forward(
            state: &mut S,
            cx: &mut Game,
            result: Child::ReturnedValue,
            below: &mut [__rt::Option<Screen>],
        ) -> __rt::Result<__rt::Step<Screen>, Failure> {
            let next = ScreenOnReturn::on_return_below(
                state,
                cx,
                result,
                __rt::below(below),
            )?;
            __rt::Ok(__rt::step(next))
        }
    }
    #[automatically_derived]
    impl __rt::Deliver<Game, Failure> for Screen {
        #[inline]
        fn deliver(
            top: &mut Self,
            cx: &mut Game,
            result: ScreenPayload,
            below: &mut [__rt::Option<Self>],
        ) -> __rt::Result<__rt::Step<Self>, Failure> {
            match (top, result) {
                (Self::Field(state), ScreenPayload::Fight(result)) => {
                    __rt::ResultOf::<
                        battle::Battle,
                        ScreenOn,
                    >::to(state, cx, result, below)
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
        let stack = ::state_stack::__private::engine_mut(&mut self.0);
        if stack.is_finished() {
            return ::core::result::Result::Ok(::state_stack::Status::Finished);
        }
        let ::core::option::Option::Some(top) = stack.top_slot() else {
            return ::core::result::Result::Ok(::state_stack::Status::Finished);
        };
        match *top {
            Screen::Title(_) => {
                async {
                    let (state, below) = stack.split_top_as(Screen::Title);
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    stack.try_apply(game, next)
                }
                    .await
            }
            Screen::Field(_) => {
                async {
                    let (state, below) = stack.split_top_as(Screen::Field);
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    stack.try_apply(game, next)
                }
                    .await
            }
            Screen::Fight(_) => {
                async {
                    let (state, below) = stack
                        .split_top_as(::state_stack::__private::boxed(Screen::Fight));
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    stack.try_apply(game, next)
                }
                    .await
            }
            Screen::Pause(_) => {
                async {
                    let (state, below) = stack.split_top_as(Screen::Pause);
                    let next = Scene::update(
                            state,
                            game,
                            ::state_stack::__private::below(below),
                        )
                        .await?;
                    stack.try_apply(game, next)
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
            stack: &mut ScreenStack,
            variant: fn(S) -> Screen,
            method: fn(
                &mut S,
                &mut Game,
                u8,
            ) -> Result<Option<::state_stack::Next<S, Screen>>, Failure>,
            index: ::core::primitive::usize,
            game: &mut Game,
            amount: u8,
        ) -> Result<Option<::state_stack::Status>, Failure> {
            let stack = ::state_stack::__private::engine_mut(&mut stack.0);
            let (state, _) = stack.split_at_as(index, variant);
            let next = method(state, game, amount)?;
            stack.try_apply_bubbled(index, game, next)
        }
        let mut previous = ::core::option::Option::None;
        loop {
            let stack = ::state_stack::__private::engine_mut(&mut self.0);
            let ::core::option::Option::Some(index) = stack.bubble(previous) else {
                break ::core::result::Result::Ok(::core::option::Option::None);
            };
            let amount = ::state_stack::__private::clone_argument(&amount);
            let (top, _) = stack.split_at(index);
            let taken = match *top {
                Screen::Title(_) => {
                    run(self, Screen::Title, Scene::hurt, index, game, amount)
                }
                Screen::Field(_) => {
                    run(self, Screen::Field, Scene::hurt, index, game, amount)
                }
                Screen::Fight(_) => {
                    run(
                        self,
                        ::state_stack::__private::boxed(Screen::Fight),
                        Scene::hurt,
                        index,
                        game,
                        amount,
                    )
                }
                Screen::Pause(_) => {
                    run(self, Screen::Pause, Scene::hurt, index, game, amount)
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
        let stack = ::state_stack::__private::engine(&self.0);
        for layer in stack.visible() {
            let state = stack.at(layer.index());
            Screen::draw::<D>(state, display, layer)?;
        }
        ::core::result::Result::Ok(())
    }
    /// Calls `Scene::resize`.
    #[inline]
    pub fn resize(&mut self, size: (u16, u16)) {
        let stack = ::state_stack::__private::engine_mut(&mut self.0);
        for (_, state) in stack.layers_mut(0) {
            let size = ::state_stack::__private::clone_argument(&size);
            Screen::resize(state, size);
        }
    }
    /// Calls `Scene::title`.
    #[inline]
    pub fn title(&self) -> ::core::option::Option<&str> {
        let stack = ::state_stack::__private::engine(&self.0);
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
#[automatically_derived]
impl ::state_stack::__private::KeepTransitionsAndHooksInOneTrait<Game> for Screen {
    const HAS_HOOKS: bool = true;
    #[inline]
    fn enter(state: &mut Self, game: &mut Game, _: &mut [::core::option::Option<Self>]) {
        match state {
            Screen::Title(state) => Scene::enter(state, game),
            Screen::Field(state) => Scene::enter(state, game),
            Screen::Fight(state) => Scene::enter(&mut **state, game),
            Screen::Pause(state) => Scene::enter(state, game),
        }
    }
}
