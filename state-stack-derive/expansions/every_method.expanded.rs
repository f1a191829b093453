/// Where the player is.
///
/// | State | Edges | Result |
/// |---|---|---|
/// | [`Title`](Self::Title), initial | replace [`Field`](Self::Field) |  |
/// | [`Field`](Self::Field) | push [`Fight`](Self::Fight) |  |
/// | [`Fight`](Self::Fight) | pop_to [`Field`](Self::Field); within [`Field`](Self::Field) | `Loot` |
/// | `Pause`, overlay, interrupt | reset [`Title`](Self::Title) |  |
#[derive(Debug)]
pub enum Screen {
    Title(Title),
    /// Walking about.
    Field(Field),
    Fight(Box<battle::Battle>),
    #[cfg(feature = "pause")]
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
#[cfg(feature = "pause")]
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
    #[cfg(feature = "pause")]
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
            #[cfg(feature = "pause")]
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
            #[cfg(feature = "pause")]
            Self::Pause => "Pause",
        }
    }
}
/// A stack of [`type@Screen`] states.
pub struct ScreenStack(
    ::state_stack::Stack<Screen, ::state_stack::__private::Inline<Screen, u8, 3>>,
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
/// Receives the result of `Child`, in the state below it.
pub trait ScreenOnReturn<Child: ::state_stack::__private::Returning<Screen>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _cx: &mut Game,
        _result: Child::Result,
    ) -> ::core::result::Result<::state_stack::Next<Self, Screen>, Failure> {
        ::core::result::Result::Ok(::state_stack::Next::stay())
    }
}
macro_rules! __variants_of_Screen {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Screen true false 0usize(Game) (Failure) [Title Field * Fight
        #[cfg(feature = "pause")] Pause] $($input)* }
    };
}
pub(crate) use __variants_of_Screen as Screen;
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
            ::state_stack::__private::Inline<Screen, u8, 3>,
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
    impl __rt::Default for Screen {
        fn default() -> Self {
            Self::Title(Title)
        }
    }
    impl ::state_stack::Machine for Screen {
        type Id = ScreenId;
        type Result = ScreenResult;
        const ENUM_NAME: &'static str = "Screen";
        const GRAPH_ROWS: &'static [__rt::Row<ScreenId>] = {
            use __rt::Declared::*;
            &[
                (ScreenId::Title, "Title", &[Initial, Replace(ScreenId::Field)]),
                (ScreenId::Field, "Field", &[Push(ScreenId::Fight)]),
                (
                    ScreenId::Fight,
                    "Fight",
                    &[
                        Cancel,
                        Returns("Loot"),
                        Within(ScreenId::Field),
                        PopTo(ScreenId::Field),
                    ],
                ),
                #[cfg(feature = "pause")]
                (ScreenId::Pause, "Pause", &[Overlay, Interrupt, Reset(ScreenId::Title)]),
            ]
        };
        fn id_of(state: &Self) -> ScreenId {
            Self::id(state)
        }
        fn is_overlay(state: &Self) -> bool {
            match state {
                Self::Title(_) => false,
                Self::Field(_) => false,
                Self::Fight(_) => false,
                #[cfg(feature = "pause")]
                Self::Pause(_) => true,
            }
        }
        fn is_interrupt(state: &Self) -> bool {
            match state {
                Self::Title(_) => false,
                Self::Field(_) => false,
                Self::Fight(_) => false,
                #[cfg(feature = "pause")]
                Self::Pause(_) => true,
            }
        }
    }
    impl __rt::Context<Game> for Screen {
        const OBSERVED: bool = true;
        fn observe(cx: &mut Game, transition: ::state_stack::Transition<ScreenId>) {
            log(cx, transition);
        }
    }
    impl __rt::Variant<Screen> for Title {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Title, Screen::Title);
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Ref(Screen::Title(state)) => __rt::Ref(state),
                __rt::Mut(Screen::Title(state)) => __rt::Mut(state),
                __rt::Owned(Screen::Title(state)) => __rt::Owned(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Title {
        type Machine = Screen;
    }
    impl __rt::Initial<Screen> for Title {}
    impl __rt::Pop<Screen> for Title {}
    impl __rt::Replace<Screen, Field> for Title {}
    impl __rt::Variant<Screen> for Field {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Field, Screen::Field);
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Ref(Screen::Field(state)) => __rt::Ref(state),
                __rt::Mut(Screen::Field(state)) => __rt::Mut(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Field {
        type Machine = Screen;
    }
    impl __rt::Pop<Screen> for Field {}
    impl __rt::Push<Screen, battle::Battle> for Field {}
    impl __rt::Variant<Screen> for battle::Battle {
        const VARIANT: __rt::Parts<Self, Screen> = (
            ScreenId::Fight,
            |state| Screen::Fight(__rt::From::from(state)),
        );
        const HAS_RESULT: bool = true;
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Ref(Screen::Fight(state)) => __rt::Ref(&**state),
                __rt::Mut(Screen::Fight(state)) => __rt::Mut(&mut **state),
                _ => __rt::Missing,
            }
        }
        fn cancel_result() -> __rt::Option<ScreenResult> {
            let result: Loot = Loot::NONE;
            __rt::Some(ScreenResult::Fight(result))
        }
    }
    impl __rt::StateNotMarkedShared for battle::Battle {
        type Machine = Screen;
    }
    impl __rt::Within<Screen, Field> for battle::Battle {}
    impl __rt::PopTo<Screen, Field> for battle::Battle {}
    #[cfg(feature = "pause")]
    impl __rt::Variant<Screen> for Pause {
        const VARIANT: __rt::Parts<Self, Screen> = (ScreenId::Pause, Screen::Pause);
        fn from_variant(any: __rt::Access<'_, Screen>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Ref(Screen::Pause(state)) => __rt::Ref(state),
                __rt::Mut(Screen::Pause(state)) => __rt::Mut(state),
                _ => __rt::Missing,
            }
        }
    }
    #[cfg(feature = "pause")]
    impl __rt::StateNotMarkedShared for Pause {
        type Machine = Screen;
    }
    #[cfg(feature = "pause")]
    impl __rt::Interrupt<Screen> for Pause {}
    #[cfg(feature = "pause")]
    impl __rt::Pop<Screen> for Pause {}
    #[cfg(feature = "pause")]
    impl __rt::Reset<Screen, Title> for Pause {}
    pub enum ScreenResult {
        Fight((Loot)),
    }
    impl<T> __rt::Returning<Screen> for battle::Battle
    where
        Loot: __rt::Itself<Is = T>,
    {
        type Result = T;
    }
    impl __rt::Return<Screen, Loot> for battle::Battle {
        fn wrap_result(value: Loot) -> ScreenResult {
            ScreenResult::Fight(value)
        }
        fn peek_result(any: &ScreenResult) -> __rt::Option<&Loot> {
            let ScreenResult::Fight(value) = any;
            __rt::Some(value)
        }
    }
    struct ScreenOn;
    impl<
        S: ScreenOnReturn<Child>,
        Child: __rt::Returning<Screen>,
    > __rt::Forward<S, Child, Screen, Game, Failure> for ScreenOn {
        fn forward(
            state: &mut S,
            cx: &mut Game,
            result: Child::Result,
        ) -> __rt::Result<::state_stack::Next<S, Screen>, Failure> {
            ScreenOnReturn::on_return(state, cx, result)
        }
    }
    impl __rt::Deliver<Game, Failure> for Screen {
        #[inline]
        fn deliver(
            below: &mut Self,
            cx: &mut Game,
            result: ScreenResult,
        ) -> __rt::Result<__rt::Step<Self>, Failure> {
            match (below, result) {
                (Self::Field(state), ScreenResult::Fight(result)) => {
                    __rt::ResultOf::<battle::Battle, ScreenOn>::to(state, cx, result)
                }
                _ => __rt::Ok(__rt::Step::Stay),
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
        let stack = ::state_stack::__private::engine_mut(self);
        let ::core::option::Option::Some((top, below)) = stack.split_top() else {
            return ::core::result::Result::Ok(::state_stack::Status::Finished);
        };
        match top {
            Screen::Title(state) => {
                let next = Scene::update(
                        state,
                        game,
                        ::state_stack::__private::below(below),
                    )
                    .await?;
                stack.try_apply(game, next)
            }
            Screen::Field(state) => {
                let next = Scene::update(
                        state,
                        game,
                        ::state_stack::__private::below(below),
                    )
                    .await?;
                stack.try_apply(game, next)
            }
            Screen::Fight(state) => {
                let next = Scene::update(
                        &mut **state,
                        game,
                        ::state_stack::__private::below(below),
                    )
                    .await?;
                stack.try_apply(game, next)
            }
            #[cfg(feature = "pause")]
            Screen::Pause(state) => {
                let next = Scene::update(
                        state,
                        game,
                        ::state_stack::__private::below(below),
                    )
                    .await?;
                stack.try_apply(game, next)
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
        let stack = ::state_stack::__private::engine_mut(self);
        let mut previous = ::core::option::Option::None;
        while let ::core::option::Option::Some(index) = stack.bubble(previous) {
            let amount = ::state_stack::__private::clone_argument(&amount);
            let (state, _) = stack.split_at(index);
            let step = match state {
                Screen::Title(state) => {
                    Scene::hurt(state, game, amount)?.map(::state_stack::__private::step)
                }
                Screen::Field(state) => {
                    Scene::hurt(state, game, amount)?.map(::state_stack::__private::step)
                }
                Screen::Fight(state) => {
                    Scene::hurt(&mut **state, game, amount)?
                        .map(::state_stack::__private::step)
                }
                #[cfg(feature = "pause")]
                Screen::Pause(state) => {
                    Scene::hurt(state, game, amount)?.map(::state_stack::__private::step)
                }
            };
            if let ::core::option::Option::Some(step) = step {
                return stack
                    .try_apply_at(index, game, step)
                    .map(::core::option::Option::Some);
            }
            previous = ::core::option::Option::Some(index);
        }
        ::core::result::Result::Ok(::core::option::Option::None)
    }
    /// Calls `Scene::draw`.
    #[inline]
    pub fn draw<D: Display>(&self, display: &mut D) -> Result<(), D::Error> {
        let stack = ::state_stack::__private::engine(self);
        for layer in stack.visible() {
            let state = stack.at(layer.index());
            Screen::draw::<D>(state, display, layer)?;
        }
        ::core::result::Result::Ok(())
    }
    /// Calls `Scene::resize`.
    #[inline]
    pub fn resize(&mut self, size: (u16, u16)) {
        let stack = ::state_stack::__private::engine_mut(self);
        for (_, state) in stack.layers_mut(0) {
            let size = ::state_stack::__private::clone_argument(&size);
            Screen::resize(state, size);
        }
    }
    /// Calls `Scene::title`.
    #[inline]
    pub fn title(&self) -> ::core::option::Option<&str> {
        let stack = ::state_stack::__private::engine(self);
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
            #[cfg(feature = "pause")]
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
            #[cfg(feature = "pause")]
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
            #[cfg(feature = "pause")]
            Screen::Pause(state) => Scene::title(state),
        }
    }
}
impl ::state_stack::__private::KeepTransitionsAndHooksInOneTrait<Game> for Screen {
    const HAS_HOOKS: bool = true;
    #[inline]
    fn enter(state: &mut Self, game: &mut Game) {
        match state {
            Screen::Title(state) => Scene::enter(state, game),
            Screen::Field(state) => Scene::enter(state, game),
            Screen::Fight(state) => Scene::enter(&mut **state, game),
            #[cfg(feature = "pause")]
            Screen::Pause(state) => Scene::enter(state, game),
        }
    }
}
