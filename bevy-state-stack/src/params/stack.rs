//! One entity's stack, in the hands of a system.

use std::marker::PhantomData;
use std::ops::Deref;

use bevy_ecs::prelude::*;
use state_stack::State;

use super::state::StateMut;
use crate::component::StateStack;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::requests::Requests;

/// One entity's stack, from a [`StackQuery`](crate::StackQuery). It derefs to its [`StateStack`].
///
/// ```
#[doc = example_machines!()]
/// fn hear_noise(ai: &mut StackMut<Ai>) {
///     if let Some(mut patrol) = ai.as_top::<Patrol>() {
///         patrol.next(Next::push(Chase { stamina: 10 }));
///     } else if let Some(mut chase) = ai.as_top::<Chase>() {
///         chase.stamina += 1;
///     }
/// }
/// ```
pub struct StackMut<'a, M: StackMachine> {
    pub(super) entity: Entity,
    pub(super) top: Option<M::Id>,
    pub(super) stack: Mut<'a, StateStack<M>>,
    pub(super) requests: Mut<'a, Requests<M>>,
    pub(super) inbox: &'a Inbox<M>,
}

impl<'a, M: StackMachine> StackMut<'a, M> {
    /// The entity that has the stack.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The top state, if it is an `S`.
    #[inline(always)]
    pub fn as_top<S: State<M>>(&mut self) -> Option<StateMut<'_, S, M>> {
        self.reborrow().into_top()
    }

    /// The highest `S`, covered or not. If it takes a transition, the states above it exit first.
    #[inline]
    pub fn as_stacked<S: State<M>>(&mut self) -> Option<StateMut<'_, S, M>> {
        self.stack.get::<S>().is_some().then(|| self.reborrow().into_state())
    }

    #[inline(always)]
    pub(super) fn into_top<S: State<M>>(self) -> Option<StateMut<'a, S, M>> {
        if self.top == Some(M::id_for::<S>()) { Some(self.into_state()) } else { None }
    }

    #[inline(always)]
    pub(super) fn into_state<S>(self) -> StateMut<'a, S, M> {
        let Self { entity, stack, requests, inbox, .. } = self;
        StateMut { entity, stack, requests: Some(requests), inbox, state: PhantomData }
    }

    #[inline(always)]
    fn reborrow(&mut self) -> StackMut<'_, M> {
        let (stack, requests) = (self.stack.reborrow(), self.requests.reborrow());
        StackMut { entity: self.entity, top: self.top, stack, requests, inbox: self.inbox }
    }
}

impl<M: StackMachine> Deref for StackMut<'_, M> {
    type Target = StateStack<M>;

    fn deref(&self) -> &StateStack<M> {
        &self.stack
    }
}
