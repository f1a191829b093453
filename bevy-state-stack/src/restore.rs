//! Puts an earlier copy of a stack back, as a rollback does.

use bevy_ecs::prelude::*;

use crate::component::{StateStack, TopId, load, request};
use crate::current::{Place, Stacks};
use crate::driver::machine::publish_current;
use crate::driver::rounds::Drivers;
use crate::held::Held;
use crate::machine::StackMachine;
use crate::messages::skip_all_so_far;
use crate::nested::forget_stamps;
use crate::requests::{Caller, Requests};
use crate::scope::scopes::despawn_at;

pub(crate) fn restore<M: StackMachine>(
    world: &mut World,
    entity: Entity,
    saved: M::Stack,
    caller: Caller,
) {
    let is_at_rest = world.get_resource::<Drivers>().is_some_and(|it| !it.is_running());
    let found = world.get::<StateStack<M>>(entity).zip(world.get_resource::<Stacks<M>>());
    let Some((stack, Stacks { app, current, .. })) = found.filter(|_| is_at_rest) else {
        // In the middle of a transition it can only be one more.
        return request(&mut world.into(), entity, load::<M>(saved), caller, false);
    };
    let (app, current, depth) = (*app, current.clone(), stack.depth());
    let kept = stack
        .iter()
        .zip(saved.iter())
        .take_while(|(old, new)| M::id_of(old) == M::id_of(new))
        .count();
    let has_another_top = kept < depth.max(saved.depth());
    (kept..depth).rev().for_each(|index| despawn_at::<M::Id>(world, entity, index));

    let top = saved.top().map(M::id_of);
    world.get_mut::<Requests<M>>(entity).into_iter().for_each(|mut it| it.clear());
    world.get_mut::<TopId<M>>(entity).into_iter().for_each(|mut it| it.0 = top);
    if let Some(mut stack) = world.get_mut::<StateStack<M>>(entity) {
        *stack = StateStack { stack: Held::AtRest(saved), has_started: true };
    }
    if M::HAS_NESTED {
        forget_stamps(world, entity);
    }
    if has_another_top && app == Some(entity) {
        skip_all_so_far::<M>(world);
    }
    // Only the current stack's entities are hidden and shown.
    for place in [Some(entity), app] {
        current.set(place.map(Place::on));
        publish_current::<M>(world);
    }
}
