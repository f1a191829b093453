//! What the player can see, worked out with no renderer.

use std::iter::successors;

use bevy_camera::visibility::Visibility;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ui::widget::Text;
use bevy_ui::{Display, InteractionDisabled, Node};
use bevy_ui_widgets::Button;

/// The buttons that can be clicked, in an order that a replay repeats.
pub(super) fn buttons(world: &World) -> Vec<Entity> {
    let mut buttons = showing::<Button>(world);
    #[expect(deprecated, reason = "many games still read it")]
    buttons.extend(showing::<bevy_ui::Interaction>(world));
    buttons.retain(|it| world.get::<InteractionDisabled>(*it).is_none());
    // By label, so that a number keeps its meaning when a route is shortened.
    buttons.sort_by_cached_key(|it| (label(world, *it), it.index_u32()));
    buttons.dedup();
    buttons
}

/// The texts that are showing, and then the buttons with their numbers.
pub(super) fn describe(world: &World, buttons: &[Entity]) -> String {
    let mut texts = showing::<Text>(world);
    texts.retain(|text| lineage(world, *text).all(|it| !buttons.contains(&it)));
    texts.sort_by_key(|it| it.index_u32());
    let texts = texts.into_iter().map(|it| label(world, it));
    let buttons = buttons.iter().enumerate().map(|(n, it)| format!("[{n}: {}]", label(world, *it)));
    Vec::from_iter(texts.chain(buttons)).join("\n")
}

/// The first text in it, or else its name.
fn label(world: &World, entity: Entity) -> String {
    fn text(world: &World, entity: Entity) -> Option<&str> {
        let inner = || world.get::<Children>(entity)?.iter().find_map(|child| text(world, child));
        world.get::<Text>(entity).map(|it| it.as_str()).or_else(inner)
    }
    text(world, entity).or(world.get::<Name>(entity).map(Name::as_str)).unwrap_or_default().into()
}

fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    successors(Some(entity), |child| world.get::<ChildOf>(*child).map(ChildOf::parent))
}

fn showing<C: Component>(world: &World) -> Vec<Entity> {
    let is_showing = |entity: &Entity| {
        let is_laid_out = |it| {
            world.get::<Disabled>(it).is_none()
                && world.get::<Node>(it).is_none_or(|node| node.display != Display::None)
        };
        let mut visibilities = lineage(world, *entity).filter_map(|it| world.get::<Visibility>(it));
        lineage(world, *entity).all(is_laid_out)
            && visibilities.find(|it| **it != Visibility::Inherited) != Some(&Visibility::Hidden)
    };
    let query = world.try_query_filtered::<Entity, With<C>>();
    query.map(|mut it| it.iter(world).filter(is_showing).collect()).unwrap_or_default()
}
