//! The component that starts a stack on an entity.

use std::panic::Location;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::template::{FromTemplate, Template, TemplateContext};
use bevy_ecs::world::DeferredWorld;
use state_stack::__host::{reset, wrap};
use state_stack::Initial;

use crate::component::{StateStack, load, request};
use crate::gates::check_later;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::mistakes::mistake;
use crate::requests::{Caller, Requests};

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
#[component(on_insert = inserted::<M>, clone_behavior = Ignore)]
#[require(StateStack<M> = StateStack::<M>::unstarted())]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::TypePath),
    type_path = "bevy_state_stack"
)]
pub struct StartStack<M: StackMachine> {
    /// `None` once the plugin has taken it.
    pub(crate) start: Option<Start<M>>,
    pub(crate) caller: Caller,
}

pub(crate) enum Start<M: StackMachine> {
    Initial(M),
    Stack(M::Stack),
}

impl<M: StackMachine> StartStack<M> {
    /// Enters an `initial` state.
    #[track_caller]
    pub fn new(initial: impl Initial<M> + Send + Sync + 'static) -> Self {
        Self { start: Some(Start::Initial(wrap(initial))), caller: Location::caller() }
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
        Self { start: Some(Start::Stack(stack)), caller: Location::caller() }
    }
}

fn inserted<M: StackMachine>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if world.contains_resource::<Inbox<M>>() {
        return request_the_start::<M>(&mut world, entity);
    }
    // It stays as it is, for a plugin that is added later, or for a scene that is made of this world.
    let Some(&StartStack { caller, .. }) = world.get::<StartStack<M>>(entity) else { return };
    world.commands().queue(move |world: &mut World| {
        check_later(world, move |world| {
            if !world.contains_resource::<Inbox<M>>() {
                mistake!(
                    "the stack at {caller} does nothing: add `StateStackPlugin<{}>`",
                    M::GRAPH.name()
                );
            }
        });
    });
}

pub(crate) fn request_the_start<M: StackMachine>(world: &mut DeferredWorld, entity: Entity) {
    let is_loading = world.get::<Requests<M>>(entity).is_some_and(Requests::is_loading);
    let Some(mut component) = world.get_mut::<StartStack<M>>(entity) else { return };
    // A save wins over the start that another of its components requires.
    let start = match component.start.take().filter(|_| !is_loading) {
        Some(Start::Initial(state)) => Box::new(move |stepper: &mut _| reset(stepper, state)),
        Some(Start::Stack(stack)) => load::<M>(stack),
        None => return,
    };
    let caller = component.caller;
    request(world, entity, start, caller, false);
}

type Make<M> = Arc<dyn Fn() -> StartStack<M> + Send + Sync>;

/// What `bsn!` makes of `StartStack::<Ai>::new(Patrol)`. A scene can be spawned often, so the state is `Clone`.
pub struct StartStackTemplate<M: StackMachine>(Option<Make<M>>);

impl<M: StackMachine> StartStackTemplate<M> {
    /// As [`StartStack::new`].
    #[track_caller]
    pub fn new(initial: impl Initial<M> + Clone + Send + Sync + 'static) -> Self {
        let caller = Location::caller();
        Self(Some(Arc::new(move || StartStack { caller, ..StartStack::new(initial.clone()) })))
    }
}

impl<M: StackMachine> Default for StartStackTemplate<M> {
    fn default() -> Self {
        Self(None)
    }
}

impl<M: StackMachine> FromTemplate for StartStack<M> {
    type Template = StartStackTemplate<M>;
}

impl<M: StackMachine> Template for StartStackTemplate<M> {
    type Output = StartStack<M>;

    fn build_template(&self, _: &mut TemplateContext) -> Result<StartStack<M>> {
        Ok(self
            .0
            .as_ref()
            .ok_or("`StartStack` in a scene needs a state: write `StartStack::<Ai>::new(..)`")?(
        ))
    }

    fn clone_template(&self) -> Self {
        Self(self.0.clone())
    }
}
