//! Which stack `Top`, `Stacked`, the run conditions and `ScopedTo` mean just now.
//!
//! It is the stack whose step is running, and between transitions the app's.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use bevy_ecs::prelude::*;
use state_stack::Graph;

use crate::component::StateStack;
use crate::machine::{StackId, StackMachine};

/// Where a stack lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub entity: Entity,
    /// An index into [`Stacks::orphans`], once the stack has lost that entity.
    pub orphan: Option<usize>,
}

impl Place {
    pub fn on(entity: Entity) -> Self {
        Self { entity, orphan: None }
    }
}

/// The place of the current stack. It changes for each entity that runs a schedule, which is too
/// often to look up a resource. Only exclusive systems and hooks write it.
#[derive(Clone, Default)]
pub(crate) struct CurrentPlace(Arc<(AtomicU64, AtomicUsize)>);

impl CurrentPlace {
    #[inline]
    pub fn get(&self) -> Option<Place> {
        let (entity, orphan) = &*self.0;
        Some(Place {
            entity: Entity::try_from_bits(entity.load(Relaxed))?,
            orphan: orphan.load(Relaxed).checked_sub(1),
        })
    }

    #[inline]
    pub fn set(&self, place: Option<Place>) {
        let (entity, orphan) = &*self.0;
        entity.store(place.map_or(0, |it| it.entity.to_bits()), Relaxed);
        orphan.store(place.and_then(|it| it.orphan).map_or(0, |index| index + 1), Relaxed);
    }
}

/// It exists once the plugin is added.
#[derive(Resource)]
pub struct Stacks<M: StackMachine> {
    pub(crate) app: Option<Entity>,
    pub(crate) current: CurrentPlace,
    /// The stacks that have lost their entities, kept until their states have exited.
    pub(crate) orphans: Vec<(Entity, StateStack<M>)>,
}

impl<M: StackMachine> Stacks<M> {
    pub(crate) fn adopt(&mut self, entity: Entity, stack: StateStack<M>) {
        if self.current.get() == Some(Place::on(entity)) {
            self.current.set(Some(Place { entity, orphan: Some(self.orphans.len()) }));
        }
        self.orphans.push((entity, stack));
    }
}

/// How much of a state the player has, the most first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exposure {
    #[default]
    Top,
    /// By overlays only.
    Covered,
    Hidden,
}

/// Each state of a stack, bottom first.
pub(crate) fn exposures<M: state_stack::Machine>(
    stack: &state_stack::Stack<M>,
) -> impl Iterator<Item = (&M, Exposure)> {
    let (depth, visible) = (stack.depth(), stack.visible().len());
    stack.iter().zip((0..depth).rev().map(move |above| match above {
        0 => Exposure::Top,
        _ if above < visible => Exposure::Covered,
        _ => Exposure::Hidden,
    }))
}

/// A stack without its data.
#[derive(Clone)]
pub(crate) struct Ids<Id> {
    pub states: Vec<(Id, Exposure)>,
    /// The index of the state whose schedule is running, which then counts as the top.
    pub running: Option<usize>,
}

impl<Id> Default for Ids<Id> {
    fn default() -> Self {
        Self { states: Vec::new(), running: None }
    }
}

impl<Id: StackId> Ids<Id> {
    pub fn read<M: StackMachine<Id = Id>>(&mut self, stack: Option<&StateStack<M>>) {
        self.states.clear();
        self.running = stack.and_then(|it| it.stack.current());
        let states = stack.into_iter().flat_map(|it| exposures::<M>(it));
        self.states.extend(states.map(|(state, exposure)| (M::id_of(state), exposure)));
    }

    pub fn is_on_top(&self, id: Id) -> bool {
        match self.running {
            Some(index) => self.states.get(index).is_some_and(|(running, _)| *running == id),
            None => self.states.contains(&(id, Exposure::Top)),
        }
    }

    /// The state whose schedule is running, or else the highest.
    pub fn index_of(&self, id: Id) -> Option<usize> {
        let running = self.running.filter(|_| self.is_on_top(id));
        running.or_else(|| self.indices_of(id).rev().min_by_key(|index| self.states[*index].1))
    }

    pub fn indices_of(&self, id: Id) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.states.len()).filter(move |index| self.states[*index].0 == id)
    }

    pub fn exposure_of(&self, id: Id) -> Option<Exposure> {
        self.indices_of(id).map(|index| self.states[index].1).min()
    }
}

/// The ids of the current stack. Reading them conflicts with no system that writes a state.
#[derive(Resource)]
pub struct CurrentIds<Id: StackId> {
    pub(crate) place: CurrentPlace,
    pub(crate) ids: Ids<Id>,
    pub(crate) kind: StackKind,
    pub(crate) graph: Graph<Id>,
}

/// Where a machine's stacks are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StackKind {
    /// The app has one, and entities may.
    App,
    Entities,
    Nested,
}

impl<Id: StackId> CurrentIds<Id> {
    pub(crate) fn entity(&self) -> Option<Entity> {
        self.place.get().map(|place| place.entity)
    }
}
