//! Swaps a component in while an entity's state is not visible.

use std::any::TypeId;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Gives a scoped entity this component while its state is not visible.
///
/// What the entity had before is put back afterwards, so one that you hid yourself stays hidden.
/// Use `WhileHidden(Visibility::Hidden)` to stop drawing it, and `WhileHidden(Disabled)` to take
/// it out of queries. A state under nothing but overlays is visible.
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
pub struct WhileHidden<C: Component + Clone>(pub C);

/// What [`WhileHidden`] has replaced.
#[derive(Component)]
struct Displaced<C: Component>(Option<C>);

type Swap = fn(&mut World, Entity);

#[derive(Resource, Default)]
pub(crate) struct Hiding {
    /// How many hidden states each entity is scoped to: at most one of each machine.
    hidden: EntityHashMap<u32>,
    swaps: Vec<(TypeId, Swap)>,
}

/// Notes that one state of this entity was hidden, or is so no longer.
pub(crate) fn set_hidden(world: &mut World, entity: Entity, hidden: bool) {
    let mut hiding = world.get_resource_or_init::<Hiding>();
    let count = hiding.hidden.entry(entity).or_default();
    *count = if hidden { *count + 1 } else { count.saturating_sub(1) };
    if *count == 0 {
        hiding.hidden.remove(&entity);
    }
    for index in 0..hiding.swaps.len() {
        let (_, swap) = world.resource::<Hiding>().swaps[index];
        swap(world, entity);
    }
}

fn changed<C: Component + Clone>(mut world: DeferredWorld, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        let swaps = &mut world.get_resource_or_init::<Hiding>().into_inner().swaps;
        if swaps.iter().all(|(component, _)| *component != TypeId::of::<C>()) {
            swaps.push((TypeId::of::<C>(), swap::<C>));
        }
        swap::<C>(world, context.entity);
    });
}

fn swap<C: Component + Clone>(world: &mut World, entity: Entity) {
    let is_hidden = world.resource::<Hiding>().hidden.contains_key(&entity);
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    let wanted = entity.get::<WhileHidden<C>>().filter(|_| is_hidden).map(|it| it.0.clone());
    match wanted {
        Some(_) if entity.contains::<Displaced<C>>() => {}
        Some(stand_in) => {
            let before = Displaced(entity.get::<C>().cloned());
            entity.insert((before, stand_in));
        }
        None => match entity.take::<Displaced<C>>() {
            Some(Displaced(Some(before))) => _ = entity.insert(before),
            Some(Displaced(None)) => _ = entity.remove::<C>(),
            None => {}
        },
    }
}
