//! The stack as a component: how it comes onto an entity, and how it leaves.

use std::fmt;
use std::mem::replace;
use std::ops::Deref;
use std::panic::Location;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use log::warn;
use state_stack::{HasOutput, Initial, State};

use crate::current::Stacks;
use crate::held::Held;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::requests::{Caller, Plan, Request, Requests};

/// The stack of an entity, or of the app. Query it to read the whole stack.
///
/// It derefs to the machine's stack, `ScreenStack` for `Screen`. [`StartStack`] puts one on an
/// entity. Despawning the entity, or removing this, exits its states with the frame's transitions.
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
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, where M::Stack: Clone),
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
    fn unstarted() -> Self {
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

    pub(crate) fn first_visible(&self) -> usize {
        self.stack.depth() - self.stack.visible().len()
    }

    #[inline]
    pub(crate) fn index_of(&self, id: M::Id) -> Option<usize> {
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

/// Insert the clone: it enters its states like any saved stack. Assigning it runs no schedule.
impl<M: StackMachine<Stack: Clone>> Clone for StateStack<M> {
    fn clone(&self) -> Self {
        Self { stack: Held::AtRest(M::Stack::clone(&self.stack)), has_started: self.has_started }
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

/// Gives an entity a [`StateStack`], which starts with the transitions of this frame.
///
/// Inserting it again exits the states that are there, and starts afresh.
///
/// ```
#[doc = example_app!()]
/// #[derive(Component)]
/// #[require(StartStack<Ai> = StartStack::new(Patrol))]
/// struct Guard;
///
/// let guard = app.world_mut().spawn(Guard).id();
/// app.update();
/// assert_eq!(app.world().get::<StateStack<Ai>>(guard).unwrap().to_string(), "Patrol");
/// ```
#[derive(Component)]
#[component(on_insert = start::<M>, clone_behavior = Ignore)]
#[require(StateStack<M> = StateStack::<M>::unstarted())]
pub struct StartStack<M: StackMachine> {
    plan: Option<Plan<M>>,
    caller: Caller,
}

impl<M: StackMachine> StartStack<M> {
    /// Enters an `initial` state.
    #[track_caller]
    pub fn new(initial: impl Initial<M> + Send + Sync + 'static) -> Self {
        Self { plan: Some(reset(initial)), caller: Location::caller() }
    }

    /// Enters each state of a stack from a save or from `from_states`, bottom first.
    ///
    /// ```
    #[doc = example_app!()]
    /// let saved = AiStack::from_states([Patrol.into(), Chase { stamina: 3 }.into()]).unwrap();
    /// let guard = app.world_mut().spawn(StartStack::<Ai>::from_stack(saved)).id();
    /// app.update();
    /// assert_eq!(app.world().get::<StateStack<Ai>>(guard).unwrap().to_string(), "Patrol > Chase");
    /// ```
    #[track_caller]
    pub fn from_stack(stack: M::Stack) -> Self {
        Self { plan: Some(load::<M>(stack)), caller: Location::caller() }
    }
}

pub(crate) fn reset<M: StackMachine>(initial: impl Initial<M> + Send + Sync + 'static) -> Plan<M> {
    Box::new(|stepper| _ = stepper.reset(initial))
}

fn load<M: StackMachine>(saved: M::Stack) -> Plan<M> {
    Box::new(|stepper| _ = stepper.navigate(saved, |_, _| false))
}

/// Files a transition of the host.
pub(crate) fn request<M: StackMachine>(
    world: &mut DeferredWorld,
    entity: Entity,
    plan: Plan<M>,
    caller: Caller,
) {
    file(world, entity, Request::Host { plan, caller, is_load: false }, caller);
}

fn file<M: StackMachine>(
    world: &mut DeferredWorld,
    entity: Entity,
    request: Request<M>,
    caller: Caller,
) {
    let machine = M::GRAPH.name();
    if !world.contains_resource::<Inbox<M>>() {
        return warn!(
            "the stack at {caller} does nothing: add `StateStackPlugin<{machine}>` first"
        );
    }
    let has_stack = world.get::<StateStack<M>>(entity).is_some();
    let Some(mut requests) = world.get_mut::<Requests<M>>(entity).filter(|_| has_stack) else {
        return warn!("the command at {caller} is dropped: {entity} has no `{machine}` stack");
    };
    if requests.add(request) {
        world.resource::<Inbox<M>>().post(entity);
    }
}

fn start<M: StackMachine>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let is_loading = world.get::<Requests<M>>(entity).is_some_and(Requests::is_loading);
    let Some(mut start) = world.get_mut::<StartStack<M>>(entity) else { return };
    // A save wins over the start that another of its components requires.
    if let Some(plan) = start.plan.take().filter(|_| !is_loading) {
        let caller = start.caller;
        request(&mut world, entity, plan, caller);
    }
}

/// A clone or a reflected save holds states that have not been entered here.
fn inserted<M: StackMachine>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut stack) = world.get_mut::<StateStack<M>>(entity).filter(|it| it.has_started) else {
        return;
    };
    // A clone is at rest, and a stack that is removed leaves an empty one to whoever takes it.
    let Held::AtRest(saved) = replace(&mut *stack, StateStack::unstarted()).stack else { return };
    if let Some(mut requests) = world.get_mut::<Requests<M>>(entity) {
        requests.clear();
    }
    let (plan, caller) = (load::<M>(saved), Location::caller());
    file(&mut world, entity, Request::Host { plan, caller, is_load: true }, caller);
}

/// No schedule can run in a hook, so the states wait for their exits elsewhere.
fn discarded<M: StackMachine>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut requests) = world.get_mut::<Requests<M>>(entity) {
        requests.drop_stale(entity, |_| true, format_args!("its stack was despawned or removed"));
        requests.clear();
    }
    if let Some(mut top) = world.get_mut::<TopId<M>>(entity) {
        top.0 = None;
    }
    let Some(mut stack) = world.get_mut::<StateStack<M>>(entity) else { return };
    let stack = replace(&mut *stack, StateStack::unstarted());
    if let Some(mut stacks) = world.get_resource_mut::<Stacks<M>>().filter(|_| stack.has_started) {
        stacks.adopt(entity, stack);
    }
}
