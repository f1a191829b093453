//! Moving a stack from outside its states.

use std::ops::Deref;
use std::panic::Location;

use bevy_ecs::prelude::*;
use state_stack::__host::back;
use state_stack::{Initial, Interrupt, Stack, TransitionKind};

use crate::component::{StateStack, request};
use crate::current::Stacks;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::mistakes::mistake;
use crate::requests::{Asker, Caller, HostMove, Request, Requests, Standing};
use crate::restore::restore;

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
pub trait StackCommandsExt: NamesAStack {
    /// Pushes an `interrupt` state. Nothing happens if the stack refuses it, as when it is there already.
    #[track_caller]
    fn interrupt_stack<M: StackMachine>(
        &mut self,
        state: impl Interrupt<M> + Send + Sync + 'static,
    ) -> &mut Self {
        send::<M, _>(self, Box::new(|stepper| _ = stepper.interrupt(state)))
    }

    /// Exits every state and enters an `initial` one. It also restarts a finished stack.
    #[track_caller]
    fn reset_stack<M: StackMachine>(
        &mut self,
        initial: impl Initial<M> + Send + Sync + 'static,
    ) -> &mut Self {
        send::<M, _>(self, Box::new(|stepper| _ = stepper.reset(initial)))
    }

    /// Asks for the `Next::back()` of whichever state is on top, as one Back button does.
    #[track_caller]
    fn back_stack<M: StackMachine>(&mut self) -> &mut Self {
        let caller = Location::caller();
        self.queue_for::<M>(caller, move |world, entity| ask_back::<M>(world, entity, caller))
    }

    /// Exits every state, once the guards allow it.
    #[track_caller]
    fn quit_stack<M: StackMachine>(&mut self) -> &mut Self {
        send::<M, _>(self, Box::new(|stepper| stepper.quit()))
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
        send::<M, _>(self, Box::new(|stepper| _ = stepper.navigate(target, same)))
    }

    /// Puts `saved` in the stack's place at once, with no schedule and no guard, as a rollback does.
    /// Requests that wait are forgotten, and entities scoped to a state that has gone are despawned.
    #[track_caller]
    fn restore_stack<
        M: StackMachine<Stack = T>,
        T: Deref<Target: Deref<Target = Stack<M>>> + Send + Sync + 'static,
    >(
        &mut self,
        saved: T,
    ) -> &mut Self {
        let caller = Location::caller();
        self.queue_for::<M>(caller, move |world, entity| restore::<M>(world, entity, saved, caller))
    }
}

impl StackCommandsExt for Commands<'_, '_> {}

impl StackCommandsExt for EntityCommands<'_> {}

#[track_caller]
fn send<M: StackMachine, C: NamesAStack + ?Sized>(commands: &mut C, start: HostMove<M>) -> &mut C {
    let caller = Location::caller();
    commands.queue_for::<M>(caller, move |world, entity| {
        request(&mut world.into(), entity, start, caller, false)
    })
}

/// It is the request of the state that is on top now, so it never closes one that enters later.
fn ask_back<M: StackMachine>(world: &mut World, entity: Entity, caller: Caller) {
    let Some(&Inbox { moment, .. }) = world.get_resource::<Inbox<M>>() else { return };
    let top = world
        .get::<StateStack<M>>(entity)
        .and_then(|it| Some((M::id_of(it.top()?), it.depth() as u32)));
    let Some(((id, known), mut requests)) = top.zip(world.get_mut::<Requests<M>>(entity)) else {
        return;
    };
    let (kind, standing) = (TransitionKind::Back, Standing::New);
    let asker = Asker { id, index: known - 1, known, kind, target: None, caller, moment, standing };
    if requests.add(Request::State { asker, next: back::<M>(id).into() }) {
        world.resource::<Inbox<M>>().post(entity);
    }
}

/// Seals [`StackCommandsExt`].
pub trait NamesAStack {
    /// Queues `command`, which gets the entity of the stack.
    #[doc(hidden)]
    fn queue_for<M: StackMachine>(
        &mut self,
        caller: Caller,
        command: impl FnOnce(&mut World, Entity) + Send + 'static,
    ) -> &mut Self;
}

impl NamesAStack for Commands<'_, '_> {
    fn queue_for<M: StackMachine>(
        &mut self,
        caller: Caller,
        command: impl FnOnce(&mut World, Entity) + Send + 'static,
    ) -> &mut Self {
        self.queue(move |world: &mut World| match world.get_resource::<Stacks<M>>().and_then(|stacks| stacks.app) {
            Some(entity) => command(world, entity),
            None => mistake!(
                "the command at {caller} is dropped: the app has no `{}` stack; add `StateStackPlugin::new(..)`",
                M::GRAPH.name()
            ),
        });
        self
    }
}

impl NamesAStack for EntityCommands<'_> {
    fn queue_for<M: StackMachine>(
        &mut self,
        _: Caller,
        command: impl FnOnce(&mut World, Entity) + Send + 'static,
    ) -> &mut Self {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| command(world, entity));
        self
    }
}
