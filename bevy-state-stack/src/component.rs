//! The stack as a component: how it comes onto an entity, and how it leaves.

use std::fmt;
use std::mem::replace;
use std::ops::Deref;
use std::panic::Location;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use state_stack::{HasOutput, State};

use crate::current::Stacks;
use crate::driver::rounds::Drivers;
use crate::held::Held;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::mistakes::mistake;
use crate::requests::{Caller, HostMove, Request, Requests};

/// The stack of an entity, or of the app. Query it to read the whole stack.
///
/// It derefs to the machine's stack, `ScreenStack` for `Screen`. [`StartStack`](crate::StartStack) puts one on an
/// entity. Despawning the entity, or removing this, exits its states with the frame's transitions.
///
/// It is not `Clone`, so that none is assigned unseen. Clone the stack inside it, and give that to
/// `StartStack::from_stack` or to [`restore_stack`](crate::StackCommandsExt::restore_stack).
///
/// ```
#[doc = example_app!()]
/// app.update();
///
/// let world = app.world_mut();
/// let stack = world.query::<&StateStack<Screen>>().single(world).unwrap();
/// assert_eq!(stack.to_string(), "Title");
/// assert!(stack.get::<Play>().is_none());
/// ```
#[derive(Component)]
#[component(on_insert = inserted::<M>, on_discard = discarded::<M>)]
#[require(Requests<M>, TopId<M>)]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::TypePath),
    type_path = "bevy_state_stack"
)]
pub struct StateStack<M: StackMachine> {
    pub(crate) stack: Held<M>,
    pub(crate) has_started: bool,
}

/// The top state, small enough that a query passes over other states at little cost.
#[derive(Component)]
pub struct TopId<M: StackMachine>(pub(crate) Option<M::Id>);

impl<M: StackMachine> Default for TopId<M> {
    fn default() -> Self {
        Self(None)
    }
}

impl<M: StackMachine> StateStack<M> {
    pub(crate) fn unstarted() -> Self {
        Self { stack: Held::AtRest(M::empty_stack()), has_started: false }
    }

    /// The highest `T`.
    #[inline]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        self.stack.get_mut()
    }

    /// Whether the last state has left. A stack that waits to start is empty, but not finished.
    pub fn is_finished(&self) -> bool {
        self.has_started && self.stack.is_finished()
    }

    /// Takes the value that `Next::quit_with` left.
    pub fn take_output<T>(&mut self) -> Option<T>
    where
        M: HasOutput<T>,
    {
        self.stack.take_output()
    }

    #[inline(always)]
    pub(crate) fn index_of(&self, id: M::Id) -> Option<usize> {
        match &self.stack {
            Held::AtRest(stack) if stack.top().map(M::id_of) == Some(id) => Some(stack.depth() - 1),
            _ => self.search_for(id),
        }
    }

    #[cold]
    fn search_for(&self, id: M::Id) -> Option<usize> {
        let is_it = |state| M::id_of(state) == id;
        let current =
            self.stack.current().filter(|&index| self.stack.iter().nth(index).is_some_and(is_it));
        current.or_else(|| self.stack.iter().rposition(is_it))
    }
}

impl<M: StackMachine> Deref for StateStack<M> {
    type Target = M::Stack;

    #[inline]
    fn deref(&self) -> &M::Stack {
        &self.stack
    }
}

impl<M: StackMachine> fmt::Display for StateStack<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stack.fmt(f)
    }
}

impl<M: StackMachine> fmt::Debug for StateStack<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StateStack({self})")
    }
}

pub(crate) fn load<M: StackMachine>(saved: M::Stack) -> HostMove<M> {
    Box::new(|stepper| _ = stepper.navigate(saved, |_, _| false))
}

/// Files a transition of the host. If the plugin is added later, it finds the request then.
pub(crate) fn request<M: StackMachine>(
    world: &mut DeferredWorld,
    entity: Entity,
    start: HostMove<M>,
    caller: Caller,
    is_load: bool,
) {
    let has_stack = world.get::<StateStack<M>>(entity).is_some();
    let Some(mut requests) = world.get_mut::<Requests<M>>(entity).filter(|_| has_stack) else {
        // An entity that is gone needs no transition.
        if world.get_entity(entity).is_ok() {
            mistake!(
                "the command at {caller} is dropped: {entity} has no `{}` stack",
                M::GRAPH.name()
            );
        }
        return;
    };
    // Entities from the same scene may be waiting for these states.
    requests.has_scopes |= is_load;
    if requests.add(Request::Host { start, caller, is_load }) {
        world.get_resource::<Inbox<M>>().inspect(|inbox| inbox.post(entity));
    }
}

/// A reflected save, or a clone of an entity, holds states that have not been entered here.
fn inserted<M: StackMachine>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut stack) = world.get_mut::<StateStack<M>>(entity).filter(|it| it.has_started) else {
        return;
    };
    // A copy is at rest, and a stack that is removed leaves an empty one to whoever takes it.
    let Held::AtRest(saved) = replace(&mut *stack, StateStack::unstarted()).stack else { return };
    world.get_mut::<Requests<M>>(entity).into_iter().for_each(|mut requests| requests.clear());
    request(&mut world, entity, load::<M>(saved), Location::caller(), true);
}

/// No schedule can run in a hook, so the states wait for their exits elsewhere.
fn discarded<M: StackMachine>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.get_mut::<Requests<M>>(entity).into_iter().for_each(|mut requests| requests.clear());
    world.get_mut::<TopId<M>>(entity).into_iter().for_each(|mut top| top.0 = None);
    let Some(mut stack) = world.get_mut::<StateStack<M>>(entity) else { return };
    let stack = replace(&mut *stack, StateStack::unstarted());
    if let Some(mut stacks) = world.get_resource_mut::<Stacks<M>>().filter(|_| stack.has_started) {
        stacks.adopt(entity, stack);
        world.resource_mut::<Drivers>().has_orphans = true;
    }
}
