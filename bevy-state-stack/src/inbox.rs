//! Which entities have requests, so that a frame with none visits no entity.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_utils::Parallel;

/// Any thread can post to it.
#[derive(Resource)]
pub struct Inbox<M: 'static> {
    entities: Parallel<Vec<Entity>>,
    /// Counts the frames and fixed steps that can begin while a request has not had its turn.
    pub(crate) moment: u32,
    machine: PhantomData<fn() -> M>,
}

impl<M> Inbox<M> {
    pub(crate) fn new() -> Self {
        Self { entities: Parallel::default(), moment: 0, machine: PhantomData }
    }

    #[inline]
    pub(crate) fn post(&self, entity: Entity) {
        self.entities.borrow_local_mut().push(entity);
    }

    pub(crate) fn drain_into(&mut self, batch: &mut Vec<Entity>) {
        self.entities.drain_into(batch);
    }
}
