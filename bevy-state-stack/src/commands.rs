//! Moving a stack from outside its states.

use std::ops::Deref;
use std::panic::Location;

use bevy_ecs::prelude::*;
use log::warn;
use state_stack::{Initial, Interrupt, Stack};

use crate::component::{request, reset};
use crate::current::Stacks;
use crate::machine::StackMachine;
use crate::requests::{Caller, Plan};

/// The host's transitions: on `Commands` for the app's stack, on `EntityCommands` for an entity's.
///
/// They come from no state, so they never go stale. Each is applied in its turn, with the frame's
/// other transitions.
///
/// ```
#[doc = example_app!()]
/// fn pause_when_unfocused(mut commands: Commands) {
///     commands.interrupt_stack(Paused);
/// }
///
/// app.add_systems(Update, pause_when_unfocused).update();
/// # let world = app.world_mut();
/// # let stack = world.query::<&StateStack<Screen>>().single(world).unwrap();
/// assert_eq!(stack.to_string(), "Title > Paused");
/// ```
pub trait StackCommandsExt: Sends {
    /// Pushes an `interrupt` state. Nothing happens if the stack refuses it, as when it is there already.
    #[track_caller]
    fn interrupt_stack<M: StackMachine>(
        &mut self,
        state: impl Interrupt<M> + Send + Sync + 'static,
    ) -> &mut Self {
        self.send_plan::<M>(Box::new(|stepper| _ = stepper.interrupt(state)), Location::caller())
    }

    /// Exits every state and enters an `initial` one. It also restarts a finished stack.
    #[track_caller]
    fn reset_stack<M: StackMachine>(
        &mut self,
        initial: impl Initial<M> + Send + Sync + 'static,
    ) -> &mut Self {
        self.send_plan(reset(initial), Location::caller())
    }

    /// Exits every state.
    #[track_caller]
    fn quit_stack<M: StackMachine>(&mut self) -> &mut Self {
        self.send_plan::<M>(Box::new(|stepper| stepper.quit()), Location::caller())
    }

    /// Goes to `target`, a deep link or a save, and keeps the states at the bottom that are the `same`.
    #[track_caller]
    fn navigate_stack<
        M: StackMachine<Stack = T>,
        T: Deref<Target: Deref<Target = Stack<M>>> + Send + Sync + 'static,
    >(
        &mut self,
        target: T,
        same: impl FnMut(&M, &M) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        let plan: Plan<M> = Box::new(|stepper| _ = stepper.navigate(target, same));
        self.send_plan(plan, Location::caller())
    }
}

impl StackCommandsExt for Commands<'_, '_> {}

impl StackCommandsExt for EntityCommands<'_> {}

/// Seals [`StackCommandsExt`].
pub trait Sends {
    #[doc(hidden)]
    fn send_plan<M: StackMachine>(&mut self, plan: Plan<M>, caller: Caller) -> &mut Self;
}

impl Sends for Commands<'_, '_> {
    fn send_plan<M: StackMachine>(&mut self, plan: Plan<M>, caller: Caller) -> &mut Self {
        self.queue(move |world: &mut World| {
            match world.get_resource::<Stacks<M>>().and_then(|stacks| stacks.app) {
                Some(entity) => request(&mut world.into(), entity, plan, caller),
                None => warn!(
                    "the command at {caller} is dropped: the app has no `{}` stack; add `StateStackPlugin::new(..)`",
                    M::GRAPH.name()
                ),
            }
        });
        self
    }
}

impl Sends for EntityCommands<'_> {
    fn send_plan<M: StackMachine>(&mut self, plan: Plan<M>, caller: Caller) -> &mut Self {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| {
            request(&mut world.into(), entity, plan, caller);
        });
        self
    }
}
