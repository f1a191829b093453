//! A machine, its states and its stack. Each is defined by the others, so they share a module.
//!
//! The hidden members are in scope wherever users name these traits, so their names are rare ones.

use core::fmt::{Debug, Display};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use crate::graph::data::Graph;
use crate::plan;
use crate::presence::Presence;
use crate::slots::{Single, Slots};

/// An enum with [`#[state_machine]`](crate::state_machine) on it. Only the macro implements this.
///
/// With this bound, generic code reads a stack. To move one, it needs [`Drive`](crate::Drive).
///
/// ```
#[doc = example_machine!()]
/// fn ids<M: Machine>(stack: &Stack<M>) -> Vec<M::Id> {
///     stack.iter().map(M::id_of).collect()
/// }
///
/// assert_eq!(ids(&ScreenStack::new(game, Title)), [Screen::id_for::<Title>()]);
/// assert_eq!(ids(&Screen::empty_stack()), []);
/// ```
pub trait Machine: Sized {
    /// The fieldless twin of the enum: `ScreenId` for `Screen`.
    type Id: Copy + Ord + Hash + Debug + Display + 'static;

    /// `ScreenStack` for `Screen`. It dereferences to a [`Stack`].
    type Stack: DerefMut<Target: DerefMut<Target = Stack<Self>> + Default> + Display;

    /// Where a [`Stack`] keeps the states: in place, or on the heap.
    type Slots: Storage<Self>;

    /// What a transition carries besides one state: any result, path or call, or the output.
    #[doc(hidden)]
    type StepPayload;

    /// The states and edges.
    const GRAPH: Graph<Self::Id>;

    /// Which state this is.
    #[inline(always)]
    fn id_of(state: &Self) -> Self::Id {
        (Self::ID_OF_STATE)(state)
    }

    /// The id of the state `S`.
    #[must_use]
    fn id_for<S: State<Self>>() -> Self::Id {
        S::VARIANT.0
    }

    /// A finished stack, which `reset` or `navigate` can start.
    #[must_use]
    fn empty_stack() -> Self::Stack {
        (Self::STACK_OF_HANDLE)(Default::default())
    }

    /// Shows `visitor` each stack that this state holds in a [`Nested`](crate::Nested).
    #[inline]
    fn visit_nested(_state: &Self, _visitor: &mut impl NestedVisitor) {}

    #[doc(hidden)]
    const ID_OF_STATE: fn(&Self) -> Self::Id;

    #[doc(hidden)]
    const STACK_OF_HANDLE: StackOf<Self>;

    #[doc(hidden)]
    const HAS_LIMITS: bool = false;
    #[doc(hidden)]
    const HAS_INTERRUPTS: bool = false;
    #[doc(hidden)]
    const HAS_INTERRUPT_RESULTS: bool = false;
    #[doc(hidden)]
    const HAS_GUARDS: bool = false;
    #[doc(hidden)]
    const HAS_NESTED: bool = false;
    #[doc(hidden)]
    const HAS_CALLS: bool = false;
    #[doc(hidden)]
    const HAS_SCRIPTS: bool = false;

    #[doc(hidden)]
    #[inline]
    fn is_script(_: &Self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn calls_a_script(_: &Self::StepPayload) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn is_overlay(_: &Self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn is_interrupt(_: &Self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn is_transient_id(_: Self::Id) -> bool {
        false
    }

    /// How often the state may be on the stack, and the index of its tally.
    #[doc(hidden)]
    #[inline]
    fn limit_of_id(_: Self::Id) -> Option<(usize, usize)> {
        None
    }

    /// The state that an interrupt's `over` names, unless `cfg` has removed that.
    #[doc(hidden)]
    #[inline]
    fn base_of_id(_: Self::Id) -> Option<Option<Self::Id>> {
        None
    }

    /// Whether this result of a guard's question is `true`.
    #[doc(hidden)]
    #[inline]
    fn is_a_yes(_: &Self::StepPayload) -> bool {
        false
    }

    #[doc(hidden)]
    fn cancel_result_of(_: Self::Id) -> Option<Self::StepPayload> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn assume_presence(_: &mut Self, _: Presence) {}

    /// The states of a path or a call, or the receiver of a far result.
    #[doc(hidden)]
    #[inline]
    fn ids_of_payload(_: &Self::StepPayload) -> &'static [Self::Id] {
        &[]
    }

    /// Moves the next state out of a path or a call.
    #[doc(hidden)]
    #[inline]
    fn take_from_payload(_: &mut Self::StepPayload) -> Option<Self> {
        None
    }
}

/// Walks into the stacks that states hold, whatever their machines. See [`Machine::visit_nested`].
///
/// ```
/// # use state_stack::{Machine, Nested, NestedVisitor, Stack, state_machine};
/// struct Count(usize);
///
/// impl NestedVisitor for Count {
///     fn visit<M: Machine>(&mut self, stack: &Stack<M>, _is_shown: bool) {
///         self.0 += stack.depth();
///         stack.iter().for_each(|state| M::visit_nested(state, self));
///     }
/// }
/// # #[state_machine(inner, driven)] enum Page { #[state(initial)] Feed }
/// # #[state_machine(driven)] enum Screen { #[state(initial)] Tabs(Nested<Page, 2>) }
///
/// let stack = ScreenStack::new(Tabs(Nested::tabs([Nested::new(Feed), Nested::new(Feed)])));
/// let mut count = Count(0);
/// count.visit(&stack, true);
/// assert_eq!(count.0, 3);
/// ```
pub trait NestedVisitor {
    /// Gets one stack. Of several tabs, just one is shown.
    fn visit<M: Machine>(&mut self, stack: &Stack<M>, is_shown: bool);
}

/// A state of the machine `M`.
///
/// Only the macro implements this and the other bounds, for the options in `#[state(..)]`.
///
/// ```
#[doc = example_machine!()]
/// fn is_open<S: State<Screen>>(stack: &ScreenStack) -> bool {
///     stack.get::<S>().is_some()
/// }
///
/// assert!(is_open::<Title>(&ScreenStack::new(game, Title)));
/// ```
// It is implemented once for each state, so it has as few bodies for rustc to check as will do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{M}`",
    label = "not a state",
    note = "use the type of one of the variants of `{M}`, or add a variant for `{Self}`"
)]
pub trait State<M>: Sized + Implies<M, Is: Machine> {
    #[doc(hidden)]
    const VARIANT: Parts<Self, M>;

    #[doc(hidden)]
    const HAS_RESULT: bool = false;

    #[doc(hidden)]
    const IS_A_SCRIPT: bool = false;

    #[doc(hidden)]
    fn from_variant(any: Access<'_, M>) -> Access<'_, Self>;

    #[doc(hidden)]
    #[inline]
    fn cancel_result() -> Option<<M as Machine>::StepPayload> {
        None
    }

    /// This state, if the payload is a path that has it.
    #[doc(hidden)]
    #[inline]
    fn peek_in_payload(_: &<M as Machine>::StepPayload) -> Option<&Self> {
        None
    }
}

/// The stack of any machine. `&ScreenStack` coerces to `&Stack<Screen>`.
///
/// `ScreenStack` itself has only `new`, `from_states`, `MAX_DEPTH` and your trait's methods. If one
/// of those hides a member here, write `(*stack).depth()`. Leave out the second parameter.
///
/// Dropping a stack drops its states top first, and runs no hooks.
///
/// ```
#[doc = example_machine!()]
/// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()])?;
/// let any: &Stack<Screen> = &stack;
/// assert_eq!((any.depth(), any.top()), (2, Some(&Screen::Bag(Bag))));
/// assert_eq!(any.get::<Field>(), Some(&Field { steps: 3 }));
/// assert_eq!(any.to_string(), "Field > Bag");
/// # Ok::<(), InvalidStack>(())
/// ```
// As the type of a field, `M::Slots` would make a stack invariant in its lifetimes.
pub struct Stack<M, L = <M as Machine>::Slots> {
    pub(crate) slots: L,
    pub(crate) machine: PhantomData<M>,
}

/// What lies between `ScreenStack` and its [`Stack`], so that a machine with no context passes none.
///
/// Generic code sees past it, and passes `&mut ()` to such a machine. There is no need to name it.
///
/// ```
/// # use state_stack::{Next, state_machine};
/// #[state_machine(driven)]
/// enum Sentry {
///     #[state(initial)]
///     Patrol,
///     #[state(interrupt)]
///     Stagger,
/// }
///
/// let mut stack = SentryStack::new(Patrol);
/// assert!(stack.interrupt(Stagger).is_ok());
/// stack.drive(|_: &mut Stagger| Next::pop());
/// assert_eq!(stack.to_string(), "Patrol");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Handle<S, const HAS_CONTEXT: bool = true>(#[doc(hidden)] pub S);

/// The slots of a stack. Members take any such type, since in generic code rustc may not see that it
/// is `M::Slots`.
pub trait Storage<M: Machine>: Slots<M, Extras: Extras<M>, Frames: Frames<M>> {}
impl<M: Machine, L: Slots<M, Extras: Extras<M>, Frames: Frames<M>>> Storage<M> for L {}

/// What a stack holds besides its states. The macro writes a struct with what the options need.
#[doc(hidden)]
pub trait Extras<M: Machine> {
    /// Where the target of a parked navigation waits.
    type Spare: Slots<M, Frames: Frames<M>>;

    const KEEPS_TALLIES: bool = false;
    const IS_INNER: bool = false;

    #[inline(always)]
    fn has_output(&self) -> bool {
        false
    }
    #[inline(always)]
    fn replace_output(&mut self, _: Option<M::StepPayload>) -> Option<M::StepPayload> {
        None
    }
    #[inline(always)]
    fn tallies(&self) -> &[usize] {
        &[]
    }
    #[inline(always)]
    fn tallies_mut(&mut self) -> &mut [usize] {
        &mut []
    }
    #[inline(always)]
    fn parked(&self) -> Option<&Parked<M, Self::Spare>> {
        None
    }
    #[inline(always)]
    fn parked_mut(&mut self) -> Option<&mut Parked<M, Self::Spare>> {
        None
    }
    #[inline(always)]
    fn presence(&self) -> Presence {
        Presence::Running
    }
    #[inline(always)]
    fn set_presence(&mut self, _: Presence) {}
    #[cfg(feature = "__host")]
    fn stamps(&self) -> &[Option<u32>] {
        &[]
    }
    #[cfg(feature = "__host")]
    fn stamps_mut(&mut self, _count: usize) -> &mut [Option<u32>] {
        &mut []
    }
}

impl<M: Machine> Extras<M> for () {
    type Spare = Single<M>;
}

/// The frame of each method that waits in a `call!`, by the index of its state. A frame tells which
/// call that is, and holds the variables. It comes and goes in a payload.
#[doc(hidden)]
pub trait Frames<M: Machine> {
    #[inline(always)]
    fn has(&self, _index: usize) -> bool {
        false
    }
    #[inline(always)]
    fn take(&mut self, _index: usize) -> Option<M::StepPayload> {
        None
    }
    #[inline(always)]
    fn put(&mut self, _index: usize, _: M::StepPayload) {}
    /// Writes which call it is, and not what that keeps.
    fn hash_call(&self, _index: usize, _: &mut impl Hasher) {}
}

impl<M: Machine> Frames<M> for () {}

pub(crate) type Plan<M> = plan::Plan<M, <M as Machine>::Id, <M as Machine>::StepPayload>;

/// The stack whose states a navigation enters.
pub(crate) type Target<'a, M> = Option<&'a mut Stack<M>>;

#[doc(hidden)]
pub type Parked<M, L> = plan::Parked<M, <M as Machine>::Id, <M as Machine>::StepPayload, L>;

/// The constructor of `ScreenStack`.
#[doc(hidden)]
pub type StackOf<M> = fn(<<M as Machine>::Stack as Deref>::Target) -> <M as Machine>::Stack;

/// A state's id, and the constructor of its variant.
#[doc(hidden)]
pub type Parts<S, M> = (<M as Machine>::Id, fn(S) -> M);

#[doc(hidden)]
pub enum Access<'a, T> {
    Mut(&'a mut T),
    Ref(&'a T),
    Owned(T),
    Missing,
}

/// Lets `Next<Self>` leave out the machine. rustc prints this name when two machines claim a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not belong to exactly one machine",
    label = "cannot tell which machine is meant",
    note = "this takes one state, not its enum: `Next<Play>`, or in Bevy `Top<Play>`",
    note = "to make `{Self}` a state, wrap it in a variant of the same name, or in one with `#[state(type = {Self})]`",
    note = "in a `shared` state, a generic machine or generic code, name the enum: `Next<Self, Screen>`, or `Top<S, Screen>` with `S: State<Screen> + 'static`"
)]
#[doc(hidden)]
pub trait StateNotMarkedShared {
    type Machine;
}

/// As a supertrait, `Implies<T, Is: Bound>` lets callers assume `T: Bound` without writing it.
pub trait Implies<T>: Carries<T, Is = T> {}
impl<S, T> Implies<T> for S {}

pub trait Carries<T> {
    type Is;
}
impl<S, T> Carries<T> for S {
    type Is = T;
}
