//! Which entities have requests, so that a frame with none visits no entity.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_utils::Parallel;

/// Any thread can post to it.
#[derive(Resource)]
pub struct Inbox<M: 'static> {
    entities: Parallel<Vec<Entity>>,
    /// Whether the machine moves in the fixed timestep, so that frames may pass before a request's turn.
    pub(crate) is_fixed: bool,
    machine: PhantomData<fn() -> M>,
}

impl<M> Inbox<M> {
    pub(crate) fn new(is_fixed: bool) -> Self {
        Self { entities: Parallel::default(), is_fixed, machine: PhantomData }
    }

    #[inline]
    pub(crate) fn post(&self, entity: Entity) {
        self.entities.borrow_local_mut().push(entity);
    }

    pub(crate) fn drain_into(&mut self, batch: &mut Vec<Entity>) {
        self.entities.drain_into(batch);
    }
}
