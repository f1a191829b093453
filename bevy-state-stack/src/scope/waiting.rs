//! How an entity comes into a scope: at once, or when its state enters.

use std::mem::take;

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use state_stack::Graph;

use crate::current::{CurrentIds, Exposure, Ids};
use crate::gates::check_later;
use crate::machine::StackId;
use crate::mistakes::mistake;
use crate::scope::component::{ScopeOwner, ScopedTo};
use crate::scope::hiding::expose;
use crate::scope::scopes::{Scope, Scopes};

pub(crate) fn join_or_wait<Id: StackId>(world: &mut DeferredWorld, entity: Entity) {
    let Some(scopes) = world.get_resource::<Scopes<Id>>() else {
        // The plugin takes the entity in when it is added.
        let Some(&ScopedTo(id)) = world.get::<ScopedTo<Id>>(entity) else { return };
        return world.commands().queue(move |world: &mut World| {
            check_later(world, move |world| {
                if !world.contains_resource::<Scopes<Id>>() {
                    mistake!("{entity} is not scoped to `{id}`: add the `StateStackPlugin` of its machine");
                }
            });
        });
    };
    if scopes.is_loading || !join::<Id>(world, entity) {
        let (stack, scopes) =
            (stack_of::<Id>(world, entity), world.resource_mut::<Scopes<Id>>().into_inner());
        scopes.waiting.insert(entity, false);
        scopes.has_new_waiting = true;
        if let Some(stack) = stack.filter(|_| !scopes.is_loading) {
            remember_owner::<Id>(world, entity, stack, None);
        }
    }
}

pub(crate) fn leave<Id: StackId>(world: &mut DeferredWorld, entity: Entity) {
    if let Some(mut owner) = world.get_mut::<ScopeOwner<Id>>(entity) {
        *owner = ScopeOwner::default();
    }
    let Some(scopes) = world.get_resource_mut::<Scopes<Id>>().map(Mut::into_inner) else { return };
    let home = scopes.homes.remove(&entity);
    let scope = home.and_then(|(stack, index)| scopes.by_stack.get_mut(&stack)?.get_mut(index));
    let exposure = scope.and_then(|scope| scope.entities.remove(&entity).then_some(scope.exposure));
    let old = exposure.unwrap_or_else(|| stop_waiting(scopes, entity));
    expose_later(world, entity, old, Exposure::Top);
}

fn stop_waiting<Id: StackId>(scopes: &mut Scopes<Id>, entity: Entity) -> Exposure {
    if scopes.waiting.remove(&entity) == Some(true) { Exposure::Hidden } else { Exposure::Top }
}

fn expose_later(world: &mut DeferredWorld, entity: Entity, old: Exposure, new: Exposure) {
    if old != new {
        world.commands().queue(move |world: &mut World| expose(world, entity, old, new));
    }
}

/// An entity that is new means the current stack. One that waits has been told its own, or means the app's.
fn stack_of<Id: StackId>(world: &World, entity: Entity) -> Option<Entity> {
    let (scopes, owner) = (world.resource::<Scopes<Id>>(), world.get::<ScopeOwner<Id>>(entity)?);
    let is_new = owner.twins_below.is_none() && !scopes.waiting.contains_key(&entity);
    let current = world.resource::<CurrentIds<Id>>().entity();
    owner.stack.or(scopes.app.filter(|_| !is_new)).or(current)
}

fn remember_owner<Id: StackId>(
    world: &mut DeferredWorld,
    entity: Entity,
    stack: Entity,
    twins_below: Option<u32>,
) {
    let &Scopes { app, note_scopes, .. } = world.resource::<Scopes<Id>>();
    note_scopes(world, stack);
    if let Some(mut owner) = world.get_mut::<ScopeOwner<Id>>(entity) {
        (owner.stack, owner.twins_below) =
            (Some(stack).filter(|it| Some(*it) != app), twins_below.or(owner.twins_below));
    }
}

/// The current stack may have lost its entity.
fn with_ids<Id: StackId, R>(
    world: &World,
    stack: Entity,
    read: impl FnOnce(&Ids<Id>) -> Option<R>,
) -> Option<R> {
    match world.resource::<CurrentIds<Id>>() {
        current if current.entity() == Some(stack) => read(&current.ids),
        _ => read(&(world.resource::<Scopes<Id>>().read_ids)(world, stack)?),
    }
}

/// Puts the entity into the scope of its state, if that is on the stack.
fn join<Id: StackId>(world: &mut DeferredWorld, entity: Entity) -> bool {
    let found = stack_of::<Id>(world, entity).and_then(|stack| {
        let (ScopedTo(id), owner) =
            (*world.get::<ScopedTo<Id>>(entity)?, world.get::<ScopeOwner<Id>>(entity)?);
        with_ids(world, stack, |ids| {
            let index = owner
                .twins_below
                .map_or_else(|| ids.index_of(id), |twins| ids.indices_of(id).nth(twins as usize))?;
            Some((
                stack,
                index,
                ids.indices_of(id).filter(|it| *it < index).count(),
                ids.states[index].1,
            ))
        })
    });
    let Some((stack, index, twins_below, exposure)) = found else { return false };
    remember_owner::<Id>(world, entity, stack, Some(twins_below as u32));
    let scopes = world.resource_mut::<Scopes<Id>>().into_inner();
    let old = stop_waiting(scopes, entity);
    scopes.homes.insert(entity, (stack, index));
    let own = scopes.by_stack.entry(stack).or_default();
    own.resize_with(own.len().max(index + 1), Scope::default);
    if own[index].entities.is_empty() {
        own[index].exposure = exposure;
    }
    own[index].entities.insert(entity);
    let new = own[index].exposure;
    expose_later(world, entity, old, new);
    true
}

/// A state has just entered the current stack, and takes the entities that wait for it.
pub(crate) fn adopt<Id: StackId>(world: &mut World) {
    let current = world.resource::<CurrentIds<Id>>();
    let Some((id, _)) = current.ids.running.and_then(|index| current.ids.states.get(index)) else {
        return;
    };
    let is_its = |it: &Entity| {
        world.get(*it) == Some(&ScopedTo(*id)) && stack_of::<Id>(world, *it) == current.entity()
    };
    let entities: Vec<_> =
        world.resource::<Scopes<Id>>().waiting.keys().copied().filter(is_its).collect();
    if !entities.is_empty() {
        entities.into_iter().for_each(|entity| _ = join::<Id>(&mut world.into(), entity));
        world.flush();
    }
}

/// After the transitions: hides the entities that still wait, or despawns them if their state cannot come next.
pub(crate) fn settle<Id: StackId>(world: &mut World, has_moved: bool) {
    let scopes = world.resource_mut::<Scopes<Id>>().into_inner();
    if scopes.waiting.is_empty() || !(take(&mut scopes.has_new_waiting) || has_moved) {
        return;
    }
    let graph = scopes.graph;
    for (entity, has_waited) in
        Vec::from_iter(scopes.waiting.iter().map(|(entity, it)| (*entity, *it)))
    {
        let Some(&ScopedTo(id)) = world.get::<ScopedTo<Id>>(entity) else { continue };
        if join::<Id>(&mut world.into(), entity) {
            continue;
        }
        let may_come = |ids: &Ids<Id>| can_come_next(graph, ids, id).then_some(());
        if stack_of::<Id>(world, entity)
            .and_then(|stack| with_ids(world, stack, may_come))
            .is_none()
        {
            if !has_waited {
                mistake!(
                    "{entity} is despawned: it is scoped to `{id}`, which is not on the stack and cannot come next: spawn it later, or declare an edge to `{id}`"
                );
            }
            world.despawn(entity);
        } else if !has_waited {
            world.resource_mut::<Scopes<Id>>().waiting.insert(entity, true);
            expose(world, entity, Exposure::Top, Exposure::Hidden);
        }
    }
    world.flush();
}

/// By a command, or by an edge of a state on the stack and then through any scripts.
fn can_come_next<Id: StackId>(graph: Graph<Id>, ids: &Ids<Id>, id: Id) -> bool {
    let mut sources = Vec::from_iter(ids.states.iter().map(|(on_the_stack, _)| *on_the_stack));
    let mut index = 0;
    while let Some(state) = sources.get(index).and_then(|it| graph.state(*it)) {
        let in_paths = state.paths().flat_map(|(_, path)| path.iter().copied());
        for target in state.edges().map(|edge| edge.to()).chain(in_paths) {
            if target == id {
                return true;
            }
            if graph.state(target).is_some_and(|it| it.is_script()) && !sources.contains(&target) {
                sources.push(target);
            }
        }
        index += 1;
    }
    graph.state(id).is_some_and(|it| it.is_initial() || it.is_interrupt())
}
