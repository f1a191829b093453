//! Hearing of transitions.

use std::fmt;
use std::ops::Deref;

use bevy_ecs::prelude::*;
use state_stack::{Coverage, Transition};

use crate::machine::StackMachine;

/// A message for each transition of each stack of `M`, in the order in which they were applied.
///
/// It is written once you add it to the app.
///
/// ```
#[doc = example_app!()]
/// fn log_transitions(mut moves: MessageReader<StackMoved<Screen>>) {
///     for moved in moves.read() {
///         println!("{}: {}", moved.entity(), moved.transition());
///     }
/// }
///
/// app.add_message::<StackMoved<Screen>>().add_systems(PostUpdate, log_transitions);
/// ```
#[derive(Message)]
pub struct StackMoved<M: StackMachine> {
    pub(crate) entity: Entity,
    pub(crate) transition: Transition<M::Id>,
}

impl<M: StackMachine> StackMoved<M> {
    /// The entity that has the stack, or had it.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// What the core's observer hears.
    pub fn transition(&self) -> Transition<M::Id> {
        self.transition
    }
}

impl<M: StackMachine> Clone for StackMoved<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: StackMachine> Copy for StackMoved<M> {}

impl<M: StackMachine> fmt::Debug for StackMoved<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StackMoved({}: {})", self.entity, self.transition)
    }
}

/// While this resource exists, it records the edges that any stack of `M` takes.
///
/// ```
#[doc = example_app!()]
/// app.init_resource::<StackCoverage<Screen>>();
/// app.add_systems(Update, |mut title: Top<Title>| title.next(Next::replace(Play { score: 0 })));
/// app.update();
///
/// let coverage = app.world().resource::<StackCoverage<Screen>>();
/// assert_eq!(coverage.missed().len(), Screen::GRAPH.edges().count() - 1);
/// ```
#[derive(Resource)]
pub struct StackCoverage<M: StackMachine>(pub(crate) Coverage<M::Id>);

impl<M: StackMachine> Default for StackCoverage<M> {
    fn default() -> Self {
        Self(Coverage::new(M::GRAPH))
    }
}

impl<M: StackMachine> Deref for StackCoverage<M> {
    type Target = Coverage<M::Id>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
