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
use state_stack::State;

use crate::current::{CurrentIds, CurrentPlace, Ids, StackKind};
use crate::machine::{StackId, StackMachine};
use crate::mistakes::mistake;

/// Exists while `S` is on top of the current stack or, without `TOP`, anywhere on it.
#[derive(Resource)]
pub struct Gate<S: 'static, M: 'static, const TOP: bool>(
    pub(crate) CurrentPlace,
    PhantomData<fn() -> (S, M)>,
);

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

/// Opens and closes the gates to match the current stack.
pub(crate) fn sync<Id: StackId>(world: &mut World) {
    switch::<Id>(
        world,
        |it, ids| if it.top { ids.is_on_top(it.id) } else { ids.index_of(it.id).is_some() },
    );
}

pub(crate) fn close<Id: StackId>(world: &mut World) {
    switch::<Id>(world, |_, _| false);
}

fn switch<Id: StackId>(world: &mut World, is_to_be_open: fn(&Switch<Id>, &Ids<Id>) -> bool) {
    while let Some(current) =
        world.get_resource::<CurrentIds<Id>>().filter(|it| it.kind != StackKind::Nested)
        && let Some(switches) = world.get_resource::<Switches<Id>>()
        && let Some(index) =
            switches.0.iter().position(|it| it.is_open != is_to_be_open(it, &current.ids))
    {
        let switch = &mut world.resource_mut::<Switches<Id>>().into_inner().0[index];
        switch.is_open = !switch.is_open;
        let Switch { set, is_open, .. } = *switch;
        set(world, is_open);
    }
}

/// Exists while the systems of one of this state's hooks are initialised.
#[derive(Resource, Clone, Copy)]
pub(crate) struct InHookOf<Id: StackId>(pub Id, pub InternedScheduleLabel);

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
            mistake!(
                "`Top<{id}>` skips its system in `{hook:?}`, where `{top}` is on top: for a covered state, take `Stacked<{id}>`"
            );
        }
        if TOP && S::IS_A_SCRIPT && !world.contains_resource::<InHookOf<M::Id>>() {
            mistake!(
                "a system for `{id}` never runs: a script is never on top, so take `StackedRef<{id}>`"
            );
        }
        let gate = TypeId::of::<Gate<S, M, TOP>>();
        let mut switches = world.get_resource_or_init::<Switches<M::Id>>();
        if switches.0.iter().all(|switch| switch.gate != gate) {
            let set = |world: &mut World, open| {
                if open {
                    let place = world.resource::<CurrentIds<M::Id>>().place.clone();
                    world.insert_resource(Gate::<S, M, TOP>(place, PhantomData));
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
    let is_in_a_transition =
        world.get_resource::<CurrentIds<M::Id>>().is_some_and(|it| it.entity().is_some());
    let check = move |world: &World| {
        let machine = M::GRAPH.name();
        let subject = state.map_or(machine.to_owned(), |state| state.to_string());
        let fix = match world.get_resource::<CurrentIds<M::Id>>().map(|it| it.kind) {
            None => format!("add `StateStackPlugin<{machine}>`"),
            Some(StackKind::Nested) => {
                format!("`{machine}` is nested, so take the `Top` of its owner")
            }
            Some(StackKind::Entities) if state.is_some() && !is_in_a_transition => {
                format!(
                    "the app has no `{machine}` stack, so outside its schedules take `TopQuery<{subject}>`"
                )
            }
            Some(_) => return,
        };
        mistake!("a system for `{subject}` never runs: {fix}");
    };
    if world.contains_resource::<CurrentIds<M::Id>>() {
        check(world)
    } else {
        check_later(world, check)
    }
}

/// Checks in the next frame, unless one is running. An observer or an entity may come before the plugin.
pub(crate) fn check_later(world: &mut World, check: impl Fn(&World) + Send + Sync + 'static) {
    match world.get_resource_mut::<Schedules>() {
        Some(mut schedules) if schedules.contains(Main) => {
            _ = schedules.add_systems(First, (move |world: &World| check(world)).run_if(run_once))
        }
        // A world with no app, such as that of a scene, is not meant to run.
        None => {}
        Some(_) => check(world),
    }
}
