//! What makes `Top<S>` and `Stacked<S>` skip their system.
//!
//! Without `unsafe`, a system parameter can skip only as Bevy's own do. So each of those types
//! needs a resource, its gate, which exists exactly while the parameter is valid. A gate is
//! registered when a system first names it, which is why nobody has to list the states.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy_app::{First, Main};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use log::warn;
use state_stack::State;

use crate::current::{Outline, Stacks};
use crate::machine::{StackId, StackMachine};

/// Exists while `S` is on top of the current stack or, without `TOP`, anywhere on it.
#[derive(Resource)]
pub struct Gate<S: 'static, M: 'static, const TOP: bool>(PhantomData<fn() -> (S, M)>);

struct Switch<Id> {
    gate: TypeId,
    id: Id,
    top: bool,
    is_open: bool,
    set: fn(&mut World, bool),
}

#[derive(Resource)]
pub(crate) struct Switches<Id: StackId>(Vec<Switch<Id>>);

impl<Id: StackId> Default for Switches<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: StackId> Switches<Id> {
    pub(crate) fn first_wrong(&self, outline: &Outline<Id>) -> Option<usize> {
        self.0.iter().position(|Switch { id, top, is_open, .. }| {
            *is_open != if *top { outline.is_on_top(*id) } else { outline.ids.contains(id) }
        })
    }
}

/// Opens and closes the gates to match the [`Outline`].
pub(crate) fn sync<Id: StackId>(world: &mut World) {
    while let Some(outline) = world.get_resource::<Outline<Id>>()
        && let Some(index) = world.resource::<Switches<Id>>().first_wrong(outline)
    {
        let switch = &mut world.resource_mut::<Switches<Id>>().into_inner().0[index];
        switch.is_open = !switch.is_open;
        let Switch { set, is_open, .. } = *switch;
        set(world, is_open);
    }
}

/// Exists while the systems of one of this state's hooks are initialised.
#[derive(Resource)]
struct InHookOf<Id: StackId>(Id, InternedScheduleLabel);

/// Initialises the new systems of a hook of `id`, with a warning for each that waits for another top.
#[cold]
pub(crate) fn initialize_hook<Id: StackId>(id: Id, schedule: &mut Schedule, world: &mut World) {
    world.insert_resource(InHookOf(id, schedule.label()));
    schedule.graph_mut().initialize(world);
    world.remove_resource::<InHookOf<Id>>();
}

/// As a `Local`, registers a gate when its system is initialised.
pub struct NeedsGate<S, M, const TOP: bool>(PhantomData<fn() -> (S, M)>);

impl<S: State<M> + 'static, M: StackMachine, const TOP: bool> FromWorld for NeedsGate<S, M, TOP> {
    fn from_world(world: &mut World) -> Self {
        let id = M::id_for::<S>();
        require_plugin::<M>(world, Some(id));
        if let Some(InHookOf(top, hook)) = world.get_resource::<InHookOf<M::Id>>()
            && TOP
            && *top != id
        {
            warn!(
                "`Top<{id}>` skips its system in `{hook:?}`, where `{top}` is on top: for a covered state, take `Stacked<{id}>`"
            );
        }
        let gate = TypeId::of::<Gate<S, M, TOP>>();
        let mut switches = world.get_resource_or_init::<Switches<M::Id>>();
        if switches.0.iter().all(|switch| switch.gate != gate) {
            let set = |world: &mut World, open| {
                if open {
                    world.insert_resource(Gate::<S, M, TOP>(PhantomData));
                } else {
                    world.remove_resource::<Gate<S, M, TOP>>();
                }
            };
            switches.0.push(Switch { gate, id, top: TOP, is_open: false, set });
            sync::<M::Id>(world);
        }
        Self(PhantomData)
    }
}

/// As a `Local`, warns if its system can never run.
pub struct NeedsPlugin<M>(PhantomData<fn() -> M>);

impl<M: StackMachine> FromWorld for NeedsPlugin<M> {
    fn from_world(world: &mut World) -> Self {
        require_plugin::<M>(world, None);
        Self(PhantomData)
    }
}

fn require_plugin<M: StackMachine>(world: &mut World, state: Option<M::Id>) {
    let check = move |world: &World| {
        if !world.contains_resource::<Stacks<M>>() {
            let machine = M::GRAPH.name();
            let subject = state.map_or(machine.to_owned(), |state| state.to_string());
            warn!("a system for `{subject}` never runs: add `StateStackPlugin<{machine}>`");
        }
    };
    if !world.contains_resource::<Stacks<M>>() {
        match world.get_resource_mut::<Schedules>() {
            // No frame is running. An observer is initialised at once, maybe before the plugin.
            Some(mut schedules) if schedules.contains(Main) => {
                schedules.add_systems(First, check.run_if(run_once));
            }
            _ => check(world),
        }
    }
}
