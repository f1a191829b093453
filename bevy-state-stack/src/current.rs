//! Which stack `Top`, `Stacked`, the run conditions and `ScopedTo` mean just now.
//!
//! It is the stack whose step is running, and between transitions the app's.

use bevy_ecs::prelude::*;

use crate::component::StateStack;
use crate::machine::{StackId, StackMachine};

/// Where a stack lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    On(Entity),
    /// An index into [`Stacks::orphans`].
    Orphan(usize),
}

/// A stack that has lost its entity, kept until its states have exited.
pub(crate) struct Orphan<M: StackMachine> {
    pub(crate) entity: Entity,
    pub(crate) stack: StateStack<M>,
}

/// It exists once the plugin is added.
#[derive(Resource)]
pub struct Stacks<M: StackMachine> {
    pub(crate) app: Option<Entity>,
    pub(crate) current: Option<Place>,
    pub(crate) orphans: Vec<Orphan<M>>,
}

impl<M: StackMachine> Stacks<M> {
    pub(crate) fn new(app: Option<Entity>) -> Self {
        Self { app, current: app.map(Place::On), orphans: Vec::new() }
    }

    pub(crate) fn adopt(&mut self, entity: Entity, stack: StateStack<M>) {
        if self.current == Some(Place::On(entity)) {
            self.current = Some(Place::Orphan(self.orphans.len()));
        }
        self.orphans.push(Orphan { entity, stack });
    }
}

/// The current stack without its data. Reading it conflicts with no system that writes a state.
#[derive(Resource)]
pub struct Outline<Id: StackId> {
    pub(crate) entity: Option<Entity>,
    pub(crate) ids: Vec<Id>,
    pub(crate) first_visible: usize,
}

impl<Id: StackId> Default for Outline<Id> {
    fn default() -> Self {
        Self { entity: None, ids: Vec::new(), first_visible: 0 }
    }
}

impl<Id: StackId> Outline<Id> {
    pub(crate) fn trace<M: StackMachine<Id = Id>>(&mut self, of: Option<(Entity, &StateStack<M>)>) {
        self.ids.clear();
        self.entity = of.map(|(entity, _)| entity);
        self.first_visible = of.map_or(0, |(_, stack)| stack.first_visible());
        if let Some((_, stack)) = of {
            self.ids.extend(stack.iter().map(M::id_of));
        }
    }
}
