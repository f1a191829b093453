//! A state of the current stack.

use std::marker::PhantomData;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use state_stack::{Next, State};

use super::state::{StateMut, state_members};
use crate::component::StateStack;
use crate::current::{Place, Stacks};
use crate::gates::{Gate, NeedsGate};
use crate::inbox::Inbox;
use crate::machine::{MachineOf, OfMachine, StackMachine};
use crate::requests::Requests;

/// The state `S`, while it is on top. Otherwise the system is skipped. It derefs to `S`.
///
/// The stack is the app's, but in the schedule of a hook, and in the system that gets a result, it
/// is the one that is moving. `Option<Top<S>>` never skips. A `shared` state names its machine:
/// `Top<Confirm, Screen>`.
///
/// It borrows every stack of the machine mutably, so a system has one such parameter for each
/// machine. Reach other states through [`stack`](Self::stack) and [`within`](Self::within). To only
/// read, take a [`TopRef`](crate::TopRef).
///
/// ```
#[doc = example_app!()]
/// fn play(mut play: Top<Play>) {
///     play.score += 1;
///     if play.score == 100 {
///         play.next(Next::replace(Title));
///     }
/// }
///
/// app.add_systems(Update, play);
/// ```
#[derive(SystemParam)]
pub struct Top<'w, 's, S: 'static, M: MachineOf<S> = <S as OfMachine>::Machine> {
    gated: Gated<'w, 's, S, M, true>,
}

/// As [`Top`], for the highest `S` anywhere on the stack: a covered state can act.
///
/// If it takes a transition, the states above it exit first, as when it takes a bubbled call.
///
/// ```
#[doc = example_app!()]
/// # #[derive(Resource)] struct Connection { is_lost: bool }
/// fn leave_when_offline(mut play: Stacked<Play>, connection: Res<Connection>) {
///     if connection.is_lost {
///         play.next(Next::replace(Title));
///     }
/// }
///
/// app.add_systems(Update, leave_when_offline);
/// ```
#[derive(SystemParam)]
pub struct Stacked<'w, 's, S: 'static, M: MachineOf<S> = <S as OfMachine>::Machine> {
    gated: Gated<'w, 's, S, M, false>,
}

type Parts<M> = (&'static mut StateStack<M>, &'static mut Requests<M>);

#[derive(SystemParam)]
pub struct Gated<'w, 's, S: State<M> + 'static, M: StackMachine, const TOP: bool> {
    _registered: Local<'s, NeedsGate<S, M, TOP>>,
    gate: If<Res<'w, Gate<S, M, TOP>>>,
    /// Two resources, as queries, which cost nothing until they are read.
    stacks: Query<'w, 's, &'static mut Stacks<M>>,
    inbox: Query<'w, 's, &'static Inbox<M>>,
    entities: Query<'w, 's, Parts<M>, Allow<Disabled>>,
}

pub(super) const OPEN: &str = "a gate is open only while there is a current stack";

macro_rules! current_state {
    ($($name:ident)*) => {$(
        impl<S: State<M> + 'static, M: StackMachine> $name<'_, '_, S, M> {
            fn read(&self) -> (Entity, &StateStack<M>, Option<&Requests<M>>) {
                self.gated.read()
            }

            fn write(&mut self) -> StateMut<'_, S, M> {
                self.gated.write()
            }
        }

        state_members!($name<'_, '_, S, M>);
    )*};
}

current_state!(Top Stacked);

impl<S: State<M> + 'static, M: StackMachine, const TOP: bool> Gated<'_, '_, S, M, TOP> {
    fn read(&self) -> (Entity, &StateStack<M>, Option<&Requests<M>>) {
        let Place { entity, orphan } = self.gate.0.0.get().expect(OPEN);
        match orphan {
            None => self
                .entities
                .get(entity)
                .map(|(stack, requests)| (entity, stack, Some(requests)))
                .expect(OPEN),
            Some(index) => (entity, &self.stacks.single().expect(OPEN).orphans[index].1, None),
        }
    }

    fn write(&mut self) -> StateMut<'_, S, M> {
        let Place { entity, orphan } = self.gate.0.0.get().expect(OPEN);
        let (stack, requests) = match orphan {
            None => self
                .entities
                .get_mut(entity)
                .map(|(stack, requests)| (stack, Some(requests)))
                .expect(OPEN),
            Some(index) => (
                self.stacks.single_mut().expect(OPEN).map_unchanged(|it| &mut it.orphans[index].1),
                None,
            ),
        };
        StateMut {
            entity,
            stack,
            requests,
            inbox: self.inbox.single().expect(OPEN),
            state: PhantomData,
        }
    }
}
