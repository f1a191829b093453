#[cfg_attr(
    doc,
    doc = "\n | State | Edges | Result |\n |---|---|---|\n | [`MainMenu`](Self::MainMenu), initial | push [`Form`](Self::Form) |  |\n | [`Form`](Self::Form) |  |  |"
)]
enum Mode {
    MainMenu(MainMenu),
    Form(Form),
}
struct MainMenu;
struct Form {
    age: Option<u8>,
}
/// Which state a [`type@Mode`] is.
#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
#[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
#[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ModeId {
    MainMenu,
    Form,
}
impl Mode {
    /// The states and edges.
    pub const GRAPH: ::state_stack::Graph<ModeId> = <Self as ::state_stack::Machine>::GRAPH;
    /// Which state this is.
    pub const fn id(&self) -> ModeId {
        match self {
            Self::MainMenu(_) => ModeId::MainMenu,
            Self::Form(_) => ModeId::Form,
        }
    }
    /// The name of the variant.
    pub const fn name(&self) -> &'static str {
        Self::id(self).name()
    }
}
impl ModeId {
    /// The name of the variant.
    pub const fn name(self) -> &'static str {
        (&["MainMenu", "Form"])[self as usize]
    }
}
/// A stack of [`type@Mode`] states.
struct ModeStack(pub(crate) ::state_stack::Handle<::state_stack::Stack<Mode>, false>);
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
trait ModeOnReturn<Child: ::state_stack::__private::Returning<Mode>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Mode) {
        ::state_stack::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Mode>,
    ) -> ::state_stack::__private::next_unless_the_machine_is_async!(Mode) {
        <Self as ModeOnReturn<Child>>::on_return(self, result)
    }
}
macro_rules! __variants_of_Mode {
    ([$($then:tt)*] $($input:tt)*) => {
        $($then)* ! { Mode { variants : [MainMenu, Form] } $($input)* }
    };
}
use __variants_of_Mode as Mode;
const _: () = {
    use ::state_stack::__private as __rt;
    impl ModeStack {
        /// A bound on the depth, or `None` if pushes can recurse.
        pub const MAX_DEPTH: __rt::Option<usize> = __rt::Some(2);
        /// Starts a stack by entering `initial`.
        pub fn new(initial: impl __rt::Initial<Mode>) -> Self
        where
            for<'a> Mode: __rt::Hooks<()>,
        {
            Self(__rt::start(&mut (), initial))
        }
        /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
        pub fn from_states(
            states: impl __rt::IntoIterator<Item = Mode>,
        ) -> __rt::Result<Self, __rt::InvalidStack> {
            __rt::from_states(states)
        }
    }
    impl<S: __rt::State<Self>> __rt::From<S> for Mode {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    impl __rt::Debug for ModeId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.write_str(Self::name(*self))
        }
    }
    impl __rt::Display for ModeId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    impl __rt::Deref for ModeStack {
        type Target = __rt::Handle<__rt::Stack<Mode>, false>;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
    impl __rt::DerefMut for ModeStack {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.0
        }
    }
    impl __rt::Display for ModeStack {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Display::fmt(&self.0.0, f)
        }
    }
    impl __rt::Debug for ModeStack
    where
        for<'a> Mode: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0.0, f)
        }
    }
    impl __rt::Clone for ModeStack
    where
        for<'a> Mode: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    impl __rt::PartialEq for ModeStack
    where
        for<'a> Mode: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    impl __rt::IntoIterator for ModeStack {
        type Item = Mode;
        type IntoIter = __rt::IntoIter<Mode>;
        fn into_iter(self) -> Self::IntoIter {
            __rt::IntoIterator::into_iter(self.0.0)
        }
    }
    __rt::serde_impls!(ModeStack, Mode, [], []);
    impl __rt::Machine for Mode {
        type Id = ModeId;
        type Stack = ModeStack;
        type Slots = __rt::Inline<Mode, u8, 2>;
        type StepPayload = __rt::Infallible;
        const GRAPH: __rt::Graph<ModeId> = {
            use __rt::Declared::*;
            let table = &[
                State(0, ModeId::MainMenu),
                Initial,
                Push(ModeId::Form),
                State(1, ModeId::Form),
            ];
            __rt::graph("Mode", __rt::None, ModeId::name, table)
        };
        const ID_OF_STATE: fn(&Self) -> ModeId = Self::id;
        const STACK_OF_HANDLE: __rt::StackOf<Self> = ModeStack;
    }
    impl __rt::Context<()> for Mode {}
    impl __rt::State<Mode> for MainMenu {
        const VARIANT: __rt::Parts<Self, Mode> = (ModeId::MainMenu, Mode::MainMenu);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Mode>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Mode::MainMenu(state)) => __rt::Mut(state),
                __rt::Ref(Mode::MainMenu(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for MainMenu {
        type Machine = Mode;
    }
    impl __rt::Initial<Mode> for MainMenu {}
    impl __rt::CanPop<Mode> for MainMenu {}
    impl __rt::CanPush<Form, Mode> for MainMenu {}
    impl __rt::State<Mode> for Form {
        const VARIANT: __rt::Parts<Self, Mode> = (ModeId::Form, Mode::Form);
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Mode>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Mode::Form(state)) => __rt::Mut(state),
                __rt::Ref(Mode::Form(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    impl __rt::StateNotMarkedShared for Form {
        type Machine = Mode;
    }
    impl __rt::CanPop<Mode> for Form {}
    impl<E> __rt::Deliver<(), E> for Mode {}
    type ModeItself = Mode;
    const _: () = {
        #[derive(Serialize)]
        #[serde(rename_all = "snake_case")]
        enum Mode<'saved> {
            MainMenu,
            Form {
                #[serde(default)]
                #[serde(skip_serializing_if = "__adapter0 :: < >")]
                age: &'saved Option<u8>,
            },
        }
        fn __adapter0(__field0: &&Option<u8>) -> bool {
            Option::is_none(*__field0)
        }
        impl ::serde::Serialize for ModeItself
        where
            for<'saved> Mode<'saved>: ::serde::Serialize,
        {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> __rt::Result<S::Ok, S::Error> {
                let copy: Mode<'_> = match self {
                    Self::MainMenu(MainMenu) => Mode::MainMenu,
                    Self::Form(Form { age }) => Mode::Form { age },
                };
                ::serde::Serialize::serialize(&copy, serializer)
            }
        }
    };
    const _: () = {
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum Mode {
            MainMenu,
            Form {
                #[serde(default, skip_serializing_if = "Option::is_none")]
                age: Option<u8>,
            },
        }
        impl<'input> ::serde::Deserialize<'input> for ModeItself
        where
            Mode: ::serde::Deserialize<'input>,
        {
            fn deserialize<D: ::serde::Deserializer<'input>>(
                deserializer: D,
            ) -> __rt::Result<Self, D::Error> {
                let copy: Mode = ::serde::Deserialize::deserialize(deserializer)?;
                __rt::Ok(
                    match copy {
                        Mode::MainMenu => Self::MainMenu(MainMenu),
                        Mode::Form { age } => Self::Form(Form { age }),
                    },
                )
            }
        }
    };
};
