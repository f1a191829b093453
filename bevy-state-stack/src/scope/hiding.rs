//! Swaps a component in while an entity's state is covered, or not visible.

use std::any::TypeId;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::current::Exposure;

/// Gives a scoped entity this component while its state is not visible.
///
/// What the entity had before is put back afterwards, so one that you hid yourself stays hidden.
/// Use `WhileHidden(Visibility::Hidden)` to stop drawing it, and `WhileHidden(Disabled)` to take
/// it out of queries. A state under nothing but overlays is visible.
///
/// Its descendants get the component too, if it is a marker or they have one of that type.
///
/// ```
#[doc = example_app!()]
/// # #[derive(Component, Clone)] enum Visibility { Hidden }
/// fn spawn_level(mut commands: Commands) {
///     commands.spawn((ScopedTo(ScreenId::Play), WhileHidden(Visibility::Hidden)));
/// }
///
/// app.add_systems(OnStackEnter(ScreenId::Play), spawn_level);
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(immutable, on_insert = changed::<C>, on_remove = changed::<C>)]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component),
    type_path = "bevy_state_stack"
)]
pub struct WhileHidden<C: Component + Clone>(pub C);

/// As [`WhileHidden`], for as long as any state is above this one, an overlay too.
///
/// ```
#[doc = example_app!()]
/// use bevy_ecs::entity_disabling::Disabled;
///
/// let menu = app.world_mut().spawn((ScopedTo(ScreenId::Title), WhileCovered(Disabled))).id();
/// app.world_mut().commands().interrupt_stack(Paused);
/// app.update();
/// assert!(app.world().entity(menu).contains::<Disabled>());
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(immutable, on_insert = changed::<C>, on_remove = changed::<C>)]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component),
    type_path = "bevy_state_stack"
)]
pub struct WhileCovered<C: Component + Clone>(pub C);

/// What one of those has replaced. A clone or a save of the entity takes this along.
#[derive(Component, Clone)]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component),
    type_path = "bevy_state_stack"
)]
pub(crate) struct Displaced<C: Component + Clone>(Option<C>);

type Refresh = fn(&mut World, Entity);

#[derive(Resource, Default)]
struct Hiding {
    /// Of each entity's states, at most one of each machine: how many are covered, and how many hidden.
    counts: EntityHashMap<[u32; 2]>,
    /// One for each type of component that is swapped in.
    refreshes: Vec<(TypeId, Refresh)>,
    /// A scene inserts components in any order, so these are left alone until the transitions.
    loading: EntityHashSet,
}

/// One state of this entity has changed its exposure.
pub(crate) fn expose(world: &mut World, entity: Entity, old: Exposure, new: Exposure) {
    let mut hiding = world.get_resource_or_init::<Hiding>();
    let counts = hiding.counts.entry(entity).or_default();
    for (count, least) in counts.iter_mut().zip([Exposure::Covered, Exposure::Hidden]) {
        *count = (*count + u32::from(new >= least)).saturating_sub(u32::from(old >= least));
    }
    if *counts == [0; 2] {
        hiding.counts.remove(&entity);
    }
    refresh_all(world, entity);
}

/// A scene is about to give the entity its [`Displaced`].
#[cfg(feature = "bevy_reflect")]
pub(crate) fn begin_loading<C: Component + Clone>(world: &mut World, entity: Entity) {
    register::<C>(world);
    world.resource_mut::<Hiding>().loading.insert(entity);
}

pub(crate) fn finish_loading(world: &mut World) {
    let Some(mut hiding) = world.get_resource_mut::<Hiding>() else { return };
    std::mem::take(&mut hiding.loading).into_iter().for_each(|entity| refresh_all(world, entity));
}

fn refresh_all(world: &mut World, entity: Entity) {
    for index in 0..world.resource::<Hiding>().refreshes.len() {
        world.resource::<Hiding>().refreshes[index].1(world, entity);
    }
}

fn changed<C: Component + Clone>(mut world: DeferredWorld, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        register::<C>(world);
        refresh::<C>(world, context.entity);
    });
}

fn register<C: Component + Clone>(world: &mut World) {
    let refreshes = &mut world.get_resource_or_init::<Hiding>().into_inner().refreshes;
    if refreshes.iter().any(|(component, _)| *component == TypeId::of::<C>()) {
        return;
    }
    refreshes.push((TypeId::of::<C>(), refresh::<C>));
    if refreshes.len() == 1 {
        world.add_observer(|it: On<Insert<ChildOf>>, hiding: Res<Hiding>, commands: Commands| {
            reparented(it.entity, &hiding, commands)
        });
        world.add_observer(|it: On<Remove<ChildOf>>, hiding: Res<Hiding>, commands: Commands| {
            reparented(it.entity, &hiding, commands)
        });
    }
}

fn reparented(child: Entity, hiding: &Hiding, mut commands: Commands) {
    if !hiding.counts.is_empty() {
        commands.queue(move |world: &mut World| refresh_all(world, child));
    }
}

/// What the entity itself asks for now.
fn own_stand_in<C: Component + Clone>(world: &World, entity: Entity) -> Option<C> {
    let [_, hidden] = world.resource::<Hiding>().counts.get(&entity)?;
    let while_hidden = world.get::<WhileHidden<C>>(entity).filter(|_| *hidden > 0).map(|it| &it.0);
    while_hidden.or(world.get::<WhileCovered<C>>(entity).map(|it| &it.0)).cloned()
}

fn refresh<C: Component + Clone>(world: &mut World, entity: Entity) {
    let parent = |child: &Entity| world.get::<ChildOf>(*child).map(ChildOf::parent);
    let inherited =
        std::iter::successors(parent(&entity), parent).find_map(|it| own_stand_in::<C>(world, it));
    refresh_from(world, entity, inherited);
}

fn refresh_from<C: Component + Clone>(world: &mut World, entity: Entity, inherited: Option<C>) {
    if world.resource::<Hiding>().loading.contains(&entity) {
        return;
    }
    let own = own_stand_in::<C>(world, entity);
    let Ok(mut it) = world.get_entity_mut(entity) else { return };
    let wanted =
        own.clone().or(inherited.clone().filter(|_| size_of::<C>() == 0 || it.contains::<C>()));
    match wanted {
        Some(stand_in) if it.contains::<Displaced<C>>() => _ = it.insert(stand_in),
        Some(stand_in) => _ = it.insert((Displaced(it.get::<C>().cloned()), stand_in)),
        None => match it.take::<Displaced<C>>() {
            Some(Displaced(Some(before))) => _ = it.insert(before),
            Some(Displaced(None)) => _ = it.remove::<C>(),
            None => {}
        },
    }
    let (passed_on, mut index) = (own.or(inherited), 0);
    while let Some(&child) = world.get::<Children>(entity).and_then(|children| children.get(index))
    {
        refresh_from(world, child, passed_on.clone());
        index += 1;
    }
}
