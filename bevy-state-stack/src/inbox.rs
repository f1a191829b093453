//! Which entities have requests, so that a frame with none visits no entity.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_utils::Parallel;

/// Any thread can post to it.
#[derive(Resource)]
pub struct Inbox<M: 'static> {
    entities: Parallel<Vec<Entity>>,
    machine: PhantomData<fn() -> M>,
}

impl<M> Default for Inbox<M> {
    fn default() -> Self {
        Self { entities: Parallel::default(), machine: PhantomData }
    }
}

impl<M> Inbox<M> {
    #[inline]
    pub(crate) fn post(&self, entity: Entity) {
        self.entities.borrow_local_mut().push(entity);
    }

    pub(crate) fn drain_into(&mut self, batch: &mut Vec<Entity>) {
        self.entities.drain_into(batch);
    }
}
