///
#[cfg_attr(
    doc,
    doc = " | State | Edges | Result |\n |---|---|---|\n | [`MainMenu`](Self::MainMenu), initial | push [`Form`](Self::Form) |  |\n | [`Form`](Self::Form) |  |  |"
)]
enum Mode {
    MainMenu(MainMenu),
    Form(Form),
}
/// The `MainMenu` state of [`type@Mode`].
#[derive(Serialize, Deserialize)]
struct MainMenu;
/// The `Form` state of [`type@Mode`].
struct Form {
    age: Option<u8>,
}
/// Which state a [`type@Mode`] is.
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
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ModeId {
    /// `Mode::MainMenu`.
    MainMenu,
    /// `Mode::Form`.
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
        match self {
            Self::MainMenu => "MainMenu",
            Self::Form => "Form",
        }
    }
}
/// A stack of [`type@Mode`] states.
struct ModeStack(
    pub(crate) ::state_stack::Stack<
        Mode,
        ::state_stack::__private::Inline<Mode, u8, 2>,
        false,
    >,
);
impl ModeStack {
    /// A bound on the depth, or `None` if pushes can recurse.
    pub const MAX_DEPTH: ::core::option::Option<usize> = ::core::option::Option::Some(2);
    /// Starts a stack by entering `initial`.
    pub fn new(initial: impl ::state_stack::Initial<Mode>) -> Self
    where
        for<'a> Mode: ::state_stack::__private::Hooks<()>,
    {
        Self(::state_stack::__private::start(&mut (), initial))
    }
    /// Rebuilds a stack, bottom first and with no hooks, if the graph allows it.
    pub fn from_states(
        states: impl ::core::iter::IntoIterator<Item = Mode>,
    ) -> ::core::result::Result<Self, ::state_stack::InvalidStack> {
        ::state_stack::__private::from_states(states).map(Self)
    }
}
/// Receives the result of `Child`: a state directly above, or `FromAbove<Self>`.
trait ModeOnReturn<Child: ::state_stack::__private::Returning<Mode>> {
    /// Runs after `resume`. By default it ignores the result, and stays.
    fn on_return(
        &mut self,
        _result: Child::ReturnedValue,
    ) -> ::state_stack::Next<Self, Mode> {
        ::state_stack::Next::stay()
    }
    /// What the stack calls: `on_return`, with the states underneath.
    fn on_return_below(
        &mut self,
        result: Child::ReturnedValue,
        _below: ::state_stack::Below<'_, Self, Mode>,
    ) -> ::state_stack::Next<Self, Mode> {
        <Self as ModeOnReturn<Child>>::on_return(self, result)
    }
}
macro_rules! __variants_of_Mode {
    ([$($dispatch:tt)*] $($input:tt)*) => {
        $($dispatch)* ! { Mode { variants : [MainMenu, Form] } $($input)* }
    };
}
use __variants_of_Mode as Mode;
const _: () = {
    use ::state_stack::__private as __rt;
    #[automatically_derived]
    impl<S: ::state_stack::State<Self>> __rt::From<S> for Mode {
        fn from(state: S) -> Self {
            __rt::wrap(state)
        }
    }
    #[automatically_derived]
    impl __rt::Display for ModeId {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            f.pad(Self::name(*self))
        }
    }
    #[automatically_derived]
    impl ::state_stack::HasStack for Mode {
        type Stack = ModeStack;
        type StackSlots = __rt::Inline<Mode, u8, 2>;
        fn empty_stack() -> ModeStack {
            ModeStack(__rt::Default::default())
        }
    }
    #[automatically_derived]
    impl __rt::Deref for ModeStack {
        type Target = ::state_stack::Stack<Mode, __rt::Inline<Mode, u8, 2>, false>;
        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
    #[automatically_derived]
    impl __rt::DerefMut for ModeStack {
        fn deref_mut(&mut self) -> &mut Self::Target {
            &mut self.0
        }
    }
    #[automatically_derived]
    impl __rt::Display for ModeStack {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Display::fmt(&self.0, f)
        }
    }
    #[automatically_derived]
    impl __rt::Debug for ModeStack
    where
        for<'a> Mode: __rt::Debug,
    {
        fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
            __rt::Debug::fmt(&self.0, f)
        }
    }
    #[automatically_derived]
    impl __rt::Clone for ModeStack
    where
        for<'a> Mode: __rt::Clone,
    {
        fn clone(&self) -> Self {
            Self(__rt::Clone::clone(&self.0))
        }
    }
    #[automatically_derived]
    impl __rt::PartialEq for ModeStack
    where
        for<'a> Mode: __rt::PartialEq,
    {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    __rt::serde_impls!(ModeStack, Mode, [], []);
    #[automatically_derived]
    impl ::state_stack::Machine for Mode {
        type Id = ModeId;
        type StepPayload = __rt::Infallible;
        const ENUM_NAME: &'static str = "Mode";
        const GRAPH_ROWS: &'static [__rt::Row<ModeId>] = {
            use __rt::Declared::*;
            &[
                __rt::Row {
                    id: ModeId::MainMenu,
                    name: "MainMenu",
                    options: &[Initial, Push(ModeId::Form)],
                },
                __rt::Row {
                    id: ModeId::Form,
                    name: "Form",
                    options: &[],
                },
            ]
        };
        fn id_of(state: &Self) -> ModeId {
            Self::id(state)
        }
    }
    #[automatically_derived]
    impl __rt::Context<()> for Mode {}
    #[automatically_derived]
    impl __rt::Variant<Mode> for MainMenu {
        const VARIANT: __rt::Parts<Self, Mode> = __rt::Parts {
            id: ModeId::MainMenu,
            wrap: Mode::MainMenu,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Mode>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Mode::MainMenu(state)) => __rt::Mut(state),
                __rt::Ref(Mode::MainMenu(state)) => __rt::Ref(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for MainMenu {
        type Machine = Mode;
    }
    #[automatically_derived]
    impl __rt::Initial<Mode> for MainMenu {}
    #[automatically_derived]
    impl __rt::Pop<Mode> for MainMenu {}
    #[automatically_derived]
    impl __rt::Push<Mode, Form> for MainMenu {}
    #[automatically_derived]
    impl __rt::Variant<Mode> for Form {
        const VARIANT: __rt::Parts<Self, Mode> = __rt::Parts {
            id: ModeId::Form,
            wrap: Mode::Form,
        };
        #[inline(always)]
        fn from_variant(any: __rt::Access<'_, Mode>) -> __rt::Access<'_, Self> {
            match any {
                __rt::Mut(Mode::Form(state)) => __rt::Mut(state),
                __rt::Ref(Mode::Form(state)) => __rt::Ref(state),
                __rt::Owned(Mode::Form(state)) => __rt::Owned(state),
                _ => __rt::Missing,
            }
        }
    }
    #[automatically_derived]
    impl __rt::StateNotMarkedShared for Form {
        type Machine = Mode;
    }
    #[automatically_derived]
    impl __rt::Pop<Mode> for Form {}
    #[automatically_derived]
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
        #[automatically_derived]
        impl ::serde::Serialize for ModeItself {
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
        __rt::save_alone!(::serde);
        #[automatically_derived]
        impl ::serde::Serialize for Form {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> __rt::Result<S::Ok, S::Error> {
                let copy = Mode::Form { age: &self.age };
                ::serde::Serialize::serialize(&copy, __Alone(serializer, "Form"))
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
        #[automatically_derived]
        impl<'input> ::serde::Deserialize<'input> for ModeItself {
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
        __rt::load_alone!(ModeItself; ::serde);
        #[automatically_derived]
        impl<'input> ::serde::Deserialize<'input> for Form {
            fn deserialize<D: ::serde::Deserializer<'input>>(
                deserializer: D,
            ) -> __rt::Result<Self, D::Error> {
                __load_alone(deserializer, "Form", 1)
            }
        }
    };
};
