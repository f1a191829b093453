//! The entities of each state that is on a stack.

use std::mem::take;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use state_stack::Graph;

use crate::component::StateStack;
use crate::current::{CurrentIds, Exposure, Ids};
use crate::driver::rounds::{LONGEST_CHAIN, exit_orphans};
use crate::machine::{StackId, StackMachine};
use crate::mistakes::mistake;
use crate::requests::Requests;
use crate::scope::component::ScopedTo;
use crate::scope::hiding::expose;

/// The entities of one state.
#[derive(Default)]
pub(super) struct Scope {
    pub entities: EntityHashSet,
    pub exposure: Exposure,
}

#[derive(Resource)]
pub(crate) struct Scopes<Id: StackId> {
    /// For the entity of each stack, its scopes from the bottom up.
    pub(super) by_stack: EntityHashMap<Vec<Scope>>,
    /// For each entity in a scope, its stack and the index of its state.
    pub(super) homes: EntityHashMap<(Entity, usize)>,
    /// The entities whose state is not on the stack, each with whether it has been hidden for that.
    pub(super) waiting: EntityHashMap<bool>,
    pub(super) has_new_waiting: bool,
    buffer: Vec<Entity>,
    /// The entity that is being despawned. It has left its scope, and stays if an observer panics.
    dying: Option<Entity>,
    /// Whether a scene is being loaded, whose stack may not be there yet.
    pub is_loading: bool,

    pub(super) graph: Graph<Id>,
    pub(super) app: Option<Entity>,
    /// These two reach a stack without the type of its machine.
    pub(super) read_ids: fn(&World, Entity) -> Option<Ids<Id>>,
    pub(super) note_scopes: fn(&mut DeferredWorld, Entity),
}

impl<Id: StackId> Scopes<Id> {
    pub fn new<M: StackMachine<Id = Id>>(app: Option<Entity>) -> Self {
        let (by_stack, homes, waiting, has_new_waiting, buffer, is_loading) = Default::default();
        let read_ids = |world: &World, entity| {
            let mut ids = Ids::default();
            ids.read(Some(world.get::<StateStack<M>>(entity)?));
            Some(ids)
        };
        let note_scopes = |world: &mut DeferredWorld, entity| {
            world
                .get_mut::<Requests<M>>(entity)
                .into_iter()
                .for_each(|mut it| it.has_scopes = true);
        };
        Self {
            by_stack,
            homes,
            waiting,
            has_new_waiting,
            buffer,
            dying: None,
            is_loading,
            graph: M::GRAPH,
            app,
            read_ids,
            note_scopes,
        }
    }

    /// Lets `edit` add or remove the scope at `index`, if the stack has any from there up.
    fn splice(&mut self, stack: Entity, index: usize, edit: impl FnOnce(&mut Vec<Scope>)) {
        let Some(scopes) = self.by_stack.get_mut(&stack) else { return };
        if index < scopes.len() {
            edit(scopes);
        }
        for (index, scope) in scopes.iter().enumerate().skip(index) {
            self.homes.extend(scope.entities.iter().map(|&entity| (entity, (stack, index))));
        }
        if scopes.iter().all(|it| it.entities.is_empty()) {
            self.by_stack.remove(&stack);
        }
    }

    fn members(&self, stack: Entity, index: usize) -> Vec<Entity> {
        let scope = self.by_stack.get(&stack).and_then(|scopes| scopes.get(index));
        scope.into_iter().flat_map(|scope| scope.entities.iter().copied()).collect()
    }
}

/// Whether entities are scoped to this stack, or may be waiting for it.
pub(crate) fn may_have_any<Id: StackId>(world: &World, stack: Entity) -> bool {
    let scopes = world.resource::<Scopes<Id>>();
    scopes.by_stack.contains_key(&stack) || !scopes.waiting.is_empty()
}

/// Hides and shows the entities of the current stack.
pub(crate) fn expose_current<Id: StackId>(world: &mut World) {
    loop {
        let (current, scopes) =
            (world.resource::<CurrentIds<Id>>(), world.resource::<Scopes<Id>>());
        let Some((stack, own)) = current.entity().and_then(|it| scopes.by_stack.get_key_value(&it))
        else {
            return;
        };
        let exposures =
            own.iter().zip(&current.ids.states).map(|(scope, state)| (scope.exposure, state.1));
        let Some((index, (old, new))) = exposures.enumerate().find(|(_, (old, new))| old != new)
        else {
            return;
        };
        let stack = *stack;
        let scopes = world.resource_mut::<Scopes<Id>>().into_inner();
        let (mut members, scope) =
            (take(&mut scopes.buffer), &mut scopes.by_stack.entry(stack).or_default()[index]);
        scope.exposure = new;
        members.extend(scope.entities.iter());
        members.drain(..).for_each(|entity| expose(world, entity, old, new));
        world.resource_mut::<Scopes<Id>>().buffer = members;
    }
}

/// Despawns the entities of the state at `index`, which is leaving.
pub(crate) fn despawn_at<Id: StackId>(world: &mut World, stack: Entity, index: usize) {
    // An observer of a despawn may scope another entity to this state, and may never stop.
    for _ in 0..LONGEST_CHAIN {
        let mut scopes = world.resource_mut::<Scopes<Id>>();
        let mut members = scopes.members(stack, index);
        members.extend(scopes.dying.take());
        if members.is_empty() {
            break;
        }
        for entity in members {
            world.resource_mut::<Scopes<Id>>().dying = Some(entity);
            // It may have gone with its parent.
            _ = world.try_despawn(entity);
        }
        world.resource_mut::<Scopes<Id>>().dying = None;
        exit_orphans(world);
    }
    for entity in world.resource::<Scopes<Id>>().members(stack, index) {
        if let Some(ScopedTo(id)) =
            world.get_entity_mut(entity).ok().and_then(|mut it| it.take::<ScopedTo<Id>>())
        {
            mistake!(
                "{entity} outlives `{id}`: despawning the entities scoped to it keeps spawning more"
            );
        }
    }
    world.resource_mut::<Scopes<Id>>().splice(stack, index, |scopes| _ = scopes.remove(index));
}

/// Moves up the scopes of the interrupts beneath which a state has entered at `index`.
pub(crate) fn make_room<Id: StackId>(world: &mut World, stack: Entity, index: usize) {
    world
        .resource_mut::<Scopes<Id>>()
        .splice(stack, index, |scopes| scopes.insert(index, Scope::default()));
}
