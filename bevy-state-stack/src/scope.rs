//! Entities that live as long as one state on one stack.

use std::marker::PhantomData;
use std::mem::take;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use log::warn;

use crate::component::StateStack;
use crate::current::Outline;
use crate::driver::rounds::LONGEST_CHAIN;
use crate::hiding::set_hidden;
use crate::machine::{StackId, StackMachine};

/// Despawns this entity, with its children, when the state exits. It survives a pause.
///
/// It belongs to the highest such state when it is inserted, so with two of one state on the stack,
/// each has its own entities. In the schedule of a hook that is on the stack whose hook it is, and
/// elsewhere on the app's. For the stack of an entity, use [`StateMut::scope`](crate::StateMut::scope).
///
/// If the state is not on the stack, and not after this frame's transitions either, the entity is
/// despawned with a warning. Remove the component to keep an entity.
///
/// ```
#[doc = example_app!()]
/// fn spawn_player(mut commands: Commands) {
///     commands.spawn((Name::new("player"), ScopedTo(ScreenId::Play)));
/// }
///
/// app.add_systems(OnStackEnter(ScreenId::Play), spawn_player);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = inserted::<Id>, on_discard = discarded::<Id>)]
pub struct ScopedTo<Id: StackId>(pub Id);

/// Names the stack that [`ScopedTo`] means.
#[derive(Component, Clone)]
struct OnStackOf<Id: StackId>(Entity, PhantomData<Id>);

pub(crate) fn scoped_to<Id: StackId>(stack: Entity, id: Id) -> impl Bundle {
    (OnStackOf::<Id>(stack, PhantomData), ScopedTo(id))
}

/// The entities of one state.
#[derive(Default)]
struct Scope {
    entities: EntityHashSet,
    is_hidden: bool,
}

/// The index of a state on its stack, and of the first that is visible.
type Position = (usize, usize);

#[derive(Resource)]
pub(crate) struct Scopes<Id: StackId> {
    /// For the entity of each stack, its scopes from the bottom up.
    by_stack: EntityHashMap<Vec<Scope>>,
    homes: EntityHashMap<(Entity, usize)>,
    /// Entities whose state was not on the stack.
    waiting: Vec<Entity>,
    position: fn(&World, Entity, Id) -> Option<Position>,
}

impl<Id: StackId> Scopes<Id> {
    pub(crate) fn new<M: StackMachine<Id = Id>>() -> Self {
        let position = |world: &World, entity, id| {
            let stack = world.get::<StateStack<M>>(entity)?;
            Some((stack.index_of(id)?, stack.first_visible()))
        };
        Self { by_stack: <_>::default(), homes: <_>::default(), waiting: Vec::new(), position }
    }

    #[inline]
    pub(crate) fn are_on(&self, stack: Entity) -> bool {
        !self.by_stack.is_empty() && self.by_stack.contains_key(&stack)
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

    pub(crate) fn any_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }
}

fn inserted<Id: StackId>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if !world.contains_resource::<Scopes<Id>>() {
        if let Some(ScopedTo(id)) = world.get::<ScopedTo<Id>>(entity) {
            warn!("{entity} is not scoped to `{id}`: add the `StateStackPlugin` of its machine");
        }
    } else if !join::<Id>(&mut world, entity) {
        world.resource_mut::<Scopes<Id>>().waiting.push(entity);
    }
}

/// Puts the entity into the scope of its state, if that is on the stack.
fn join<Id: StackId>(world: &mut DeferredWorld, entity: Entity) -> bool {
    let Some((stack, (index, first_visible))) = find_state::<Id>(world, entity) else {
        return false;
    };
    let scopes = world.resource_mut::<Scopes<Id>>().into_inner();
    scopes.homes.insert(entity, (stack, index));
    let scopes = scopes.by_stack.entry(stack).or_default();
    while scopes.len() <= index {
        scopes.push(Scope { is_hidden: scopes.len() < first_visible, ..Scope::default() });
    }
    scopes[index].entities.insert(entity);
    if scopes[index].is_hidden {
        world.commands().queue(move |world: &mut World| set_hidden(world, entity, true));
    }
    true
}

fn find_state<Id: StackId>(world: &World, entity: Entity) -> Option<(Entity, Position)> {
    let ScopedTo(id) = *world.get::<ScopedTo<Id>>(entity)?;
    let outline = world.resource::<Outline<Id>>();
    let stack = world.get::<OnStackOf<Id>>(entity).map(|it| it.0).or(outline.entity)?;
    // The current stack may have lost its entity.
    let position = if outline.entity == Some(stack) {
        (outline.index_of(id)?, outline.first_visible)
    } else {
        (world.resource::<Scopes<Id>>().position)(world, stack, id)?
    };
    Some((stack, position))
}

fn discarded<Id: StackId>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut scopes) = world.get_resource_mut::<Scopes<Id>>() else { return };
    let Some((stack, index)) = scopes.homes.remove(&entity) else { return };
    let Some(scope) = scopes.by_stack.get_mut(&stack).and_then(|it| it.get_mut(index)) else {
        return;
    };
    if scope.entities.remove(&entity) && scope.is_hidden {
        world.commands().queue(move |world: &mut World| set_hidden(world, entity, false));
    }
}

/// Gives the entities that found no state a last chance.
pub(crate) fn settle_waiting<Id: StackId>(world: &mut World) {
    for entity in take(&mut world.resource_mut::<Scopes<Id>>().waiting) {
        let Some(&ScopedTo(id)) = world.get::<ScopedTo<Id>>(entity) else { continue };
        let has_home = world.resource::<Scopes<Id>>().homes.contains_key(&entity);
        if !has_home && !join::<Id>(&mut world.into(), entity) {
            warn!("{entity} is despawned: it is scoped to `{id}`, which is not on the stack");
            world.despawn(entity);
        }
    }
    world.flush();
}

/// Hides and shows the entities of a stack that has moved.
pub(crate) fn show_from<Id: StackId>(world: &mut World, stack: Entity, first_visible: usize) {
    loop {
        let mut scopes = world.resource_mut::<Scopes<Id>>();
        let mut scopes = scopes.by_stack.get_mut(&stack).into_iter().flatten().enumerate();
        let Some((_, scope)) = scopes.find(|(index, it)| it.is_hidden != (*index < first_visible))
        else {
            return;
        };
        scope.is_hidden = !scope.is_hidden;
        let is_hidden = scope.is_hidden;
        for entity in Vec::from_iter(scope.entities.iter().copied()) {
            set_hidden(world, entity, is_hidden);
        }
    }
}

/// Despawns the entities of the state at `index`, which is leaving.
pub(crate) fn despawn_from<Id: StackId>(world: &mut World, stack: Entity, index: usize) {
    let members = |world: &World| {
        let scope = world.resource::<Scopes<Id>>().by_stack.get(&stack)?.get(index)?;
        Some(Vec::from_iter(scope.entities.iter().copied())).filter(|it| !it.is_empty())
    };
    // An observer of a despawn may scope another entity to this state, and may never stop.
    for _ in 0..LONGEST_CHAIN {
        let Some(entities) = members(world) else { break };
        for entity in entities {
            // It may have gone with its parent.
            _ = world.try_despawn(entity);
        }
    }
    for entity in members(world).into_iter().flatten() {
        let Ok(mut left) = world.get_entity_mut(entity) else { continue };
        if let Some(ScopedTo(id)) = left.take::<ScopedTo<Id>>() {
            warn!(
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
