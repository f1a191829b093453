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
    /// The index of the state that counts as the top: in a schedule, the one that it is for.
    top: usize,
}

impl<Id: StackId> Default for Outline<Id> {
    fn default() -> Self {
        Self { entity: None, ids: Vec::new(), first_visible: 0, top: 0 }
    }
}

impl<Id: StackId> Outline<Id> {
    pub(crate) fn trace<M: StackMachine<Id = Id>>(&mut self, of: Option<(Entity, &StateStack<M>)>) {
        self.ids.clear();
        self.entity = of.map(|(entity, _)| entity);
        self.first_visible = of.map_or(0, |(_, stack)| stack.first_visible());
        if let Some((_, stack)) = of {
            self.ids.extend(stack.iter().map(M::id_of));
            self.top = stack.stack.current().unwrap_or(self.ids.len().saturating_sub(1));
        }
    }

    pub(crate) fn is_on_top(&self, id: Id) -> bool {
        self.ids.get(self.top) == Some(&id)
    }

    pub(crate) fn index_of(&self, id: Id) -> Option<usize> {
        if self.is_on_top(id) { Some(self.top) } else { self.ids.iter().rposition(|it| *it == id) }
    }
}
