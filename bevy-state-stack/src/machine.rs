//! What the plugin asks of a machine.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::DerefMut;

use state_stack::__host::Implies;
// This lets `Top<Play>` leave out the machine wherever `Next<Play>` can.
pub(crate) use state_stack::__host::StateNotMarkedShared as OfMachine;
use state_stack::{AnyNext, Machine, State, Stepper};

/// A machine that can live in a `World`: its states and results are `Send + Sync + 'static`.
///
/// Every such `#[state_machine]` enum has this trait. Name it in code that serves any machine.
///
/// ```
#[doc = example_app!()]
/// fn log_stacks<M: bevy_state_stack::StackMachine>(stacks: Query<&StateStack<M>>) {
///     stacks.iter().for_each(|stack| println!("{stack}"));
/// }
///
/// app.add_systems(Update, log_stacks::<Screen>);
/// ```
pub trait StackMachine:
    Machine<Id: Send + Sync, Stack: Send + Sync + 'static> + ThreadSafe + Send + Sync + 'static
{
}

impl<M> StackMachine for M where
    M: Machine<Id: Send + Sync, Stack: Send + Sync + 'static> + ThreadSafe + Send + Sync + 'static
{
}

/// Says that `AnyNext<Self>` and `Stepper<Self>` are `Send` and `Sync`, in a form that a bound implies.
pub trait ThreadSafe: Machine {
    type SentNext: From<AnyNext<Self>> + Into<AnyNext<Self>> + Send + Sync + 'static;
    type SentStepper: From<Box<Stepper<Self>>>
        + DerefMut<Target = Stepper<Self>>
        + Send
        + Sync
        + 'static;
}

impl<M: Machine + 'static> ThreadSafe for M
where
    AnyNext<M>: Send + Sync,
    Stepper<M>: Send + Sync,
{
    type SentNext = AnyNext<M>;
    type SentStepper = Box<Stepper<M>>;
}

/// The bounds of a machine's `Id`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the id of a state",
    label = "this takes an id",
    note = "write `ScreenId::Play`, not `Screen::Play` or `Play`: the macro adds `Id` to the enum's name"
)]
pub trait StackId: Copy + Ord + Hash + Debug + Display + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<Id: Copy + Ord + Hash + Debug + Display + Send + Sync + 'static> StackId for Id {}

/// `S: State<M>`, turned around. If `M` cannot be told, rustc then adds no second error.
pub trait MachineOf<S>: StackMachine + Implies<S, Is: State<Self>> {}

impl<S: State<M>, M: StackMachine> MachineOf<S> for M {}
