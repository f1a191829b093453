//! One state on one stack, in the hands of a system.

use std::marker::PhantomData;
use std::panic::Location;

use bevy_ecs::prelude::*;
use state_stack::{Next, State, TransitionKind};

use crate::component::StateStack;
use crate::inbox::Inbox;
use crate::machine::{OfMachine, StackMachine};
use crate::requests::{Asker, Caller, Requests, Standing};

pub(super) const PRESENT: &str =
    "two `StateStack`s were swapped, where `restore_stack` must be used";

/// One entity's state, from a [`TopQuery`](crate::TopQuery) or a [`StackMut`](crate::StackMut).
/// It derefs to `S`.
///
/// ```
#[doc = example_machines!()]
/// fn tire(chase: &mut StateMut<Chase>) {
///     chase.stamina -= 1;
///     if chase.stamina == 0 {
///         chase.next(Next::pop());
///     }
/// }
/// ```
pub struct StateMut<'a, S, M: StackMachine = <S as OfMachine>::Machine> {
    pub(super) entity: Entity,
    pub(super) stack: Mut<'a, StateStack<M>>,
    /// `None` once the stack has lost its entity.
    pub(super) requests: Option<Mut<'a, Requests<M>>>,
    pub(super) inbox: &'a Inbox<M>,
    pub(super) state: PhantomData<fn() -> S>,
}

impl<'a, S: State<M>, M: StackMachine> StateMut<'a, S, M> {
    #[inline]
    pub(super) fn read(&self) -> (Entity, &StateStack<M>, Option<&Requests<M>>) {
        (self.entity, &self.stack, self.requests.as_deref())
    }

    #[inline]
    pub(super) fn write(&mut self) -> StateMut<'_, S, M> {
        StateMut {
            entity: self.entity,
            stack: self.stack.reborrow(),
            requests: self.requests.as_mut().map(Mut::reborrow),
            inbox: self.inbox,
            state: PhantomData,
        }
    }

    #[inline]
    pub(super) fn into_mut<T: State<M>>(self) -> Option<&'a mut T> {
        self.stack.into_inner().stack.meant_mut()
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn ask(self, next: Next<S, M>) {
        let Self { entity, stack, requests, inbox, .. } = self;
        // A stack that has lost its entity is only waiting for its exits.
        if let Some(mut requests) = requests {
            let stack = (entity, &*stack);
            file(requests.bypass_change_detection(), stack, next, inbox, Location::caller());
        }
    }
}

/// Inlined, it would take registers from the loop over entities, of which most ask for nothing.
#[inline(never)]
fn file<S: State<M>, M: StackMachine>(
    requests: &mut Requests<M>,
    (entity, stack): (Entity, &StateStack<M>),
    next: Next<S, M>,
    inbox: &Inbox<M>,
    caller: Caller,
) {
    let (id, kind, target) = (M::id_for::<S>(), next.kind(), next.target());
    if let Some(index) = stack.index_of(id).filter(|_| kind != TransitionKind::Stay) {
        let (index, known, standing) = (index as u32, stack.depth() as u32, Standing::New);
        requests.ask(
            entity,
            Asker { id, index, known, kind, target, caller, moment: inbox.moment, standing },
            next.into(),
            inbox,
        );
    }
}

/// The members that every way to a state has, over its `read` and `write`.
macro_rules! state_members {
    ($ty:ty) => {
        impl<S: 'static, M: $crate::machine::MachineOf<S>> $ty {
            /// Asks for a transition, which is applied in [`StackTransitions`](crate::StackTransitions).
            ///
            /// It never closes a state that enters later, and waits for that one to leave instead.
            /// If this state leaves first, it is dropped. `Next::stay()` asks for nothing.
            #[inline(always)]
            #[track_caller]
            pub fn next(&mut self, next: Next<S, M>) {
                self.write().ask(next);
            }

            /// Whether this state has a request waiting.
            pub fn has_asked(&self) -> bool {
                let (_, stack, requests) = self.read();
                let index = stack.index_of(M::id_for::<S>());
                requests.zip(index).is_some_and(|(it, index)| it.has_any_of(index))
            }

            /// The entity that has the stack. In the exits after a despawn, it is gone.
            #[inline]
            pub fn entity(&self) -> Entity {
                self.read().0
            }

            /// The whole stack.
            #[inline]
            pub fn stack(&self) -> &M::Stack {
                self.read().1
            }

            /// The highest `T` on the stack.
            pub fn stacked_mut<T: state_stack::State<M>>(&mut self) -> Option<&mut T> {
                self.write().into_mut()
            }

            /// The highest `T`, which `within(T)` on this state proves to be there.
            pub fn within<T>(&mut self) -> &mut T
            where
                S: state_stack::Within<T, M>,
            {
                self.write().into_mut().expect("the macro proves that the state is below")
            }

            /// A [`ScopedTo`](crate::ScopedTo) for this state on this very stack.
            pub fn scope(&self) -> impl Bundle + use<S, M> {
                crate::scope::component::scoped_to(self.entity(), M::id_for::<S>())
            }
        }

        impl<S: 'static, M: $crate::machine::MachineOf<S>> std::ops::Deref for $ty {
            type Target = S;

            #[inline]
            fn deref(&self) -> &S {
                self.read().1.stack.meant().expect(crate::params::state::PRESENT)
            }
        }

        impl<S: 'static, M: $crate::machine::MachineOf<S>> std::ops::DerefMut for $ty {
            #[inline]
            fn deref_mut(&mut self) -> &mut S {
                self.write().into_mut().expect(crate::params::state::PRESENT)
            }
        }
    };
}

pub(super) use state_members;

state_members!(StateMut<'_, S, M>);
