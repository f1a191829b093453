//! A state of the current stack, to read.

use std::ops::Deref;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use state_stack::State;

use super::single::OPEN;
use super::state::PRESENT;
use crate::component::StateStack;
use crate::current::{Place, Stacks};
use crate::gates::{Gate, NeedsGate};
use crate::machine::{MachineOf, OfMachine, StackMachine};

macro_rules! read_only {
    ($($(#[$doc:meta])* $name:ident, $top:literal;)*) => {$(
        $(#[$doc])*
        #[derive(SystemParam)]
        pub struct $name<'w, 's, S: 'static, M: MachineOf<S> = <S as OfMachine>::Machine> {
            _registered: Local<'s, NeedsGate<S, M, $top>>,
            gate: If<Res<'w, Gate<S, M, $top>>>,
            stacks: Query<'w, 's, &'static Stacks<M>>,
            entities: Query<'w, 's, &'static StateStack<M>, Allow<Disabled>>,
        }

        impl<S: State<M> + 'static, M: StackMachine> $name<'_, '_, S, M> {
            /// The entity that has the stack.
            pub fn entity(&self) -> Entity {
                self.gate.0.0.get().expect(OPEN).entity
            }

            /// The whole stack.
            pub fn stack(&self) -> &StateStack<M> {
                match self.gate.0.0.get().expect(OPEN) {
                    Place { entity, orphan: None } => self.entities.get(entity).expect(OPEN),
                    Place { orphan: Some(index), .. } => &self.stacks.single().expect(OPEN).orphans[index].1,
                }
            }
        }

        impl<S: State<M> + 'static, M: StackMachine> Deref for $name<'_, '_, S, M> {
            type Target = S;

            fn deref(&self) -> &S {
                self.stack().stack.meant().expect(PRESENT)
            }
        }
    )*};
}

read_only! {
    /// A [`Top`](crate::Top) that only reads. Such systems run in parallel, and one may have several.
    ///
    /// ```
    #[doc = example_app!()]
    /// app.update();
    /// let read = |title: TopRef<Title>, paused: Option<TopRef<Paused>>| (title.stack().depth(), paused.is_some());
    /// assert_eq!(app.world_mut().run_system_cached(read).unwrap(), (1, false));
    /// ```
    TopRef, true;
    /// A [`Stacked`](crate::Stacked) that only reads.
    ///
    /// ```
    #[doc = example_app!()]
    /// app.world_mut().commands().interrupt_stack(Paused);
    /// app.update();
    /// let read = |_: TopRef<Paused>, title: StackedRef<Title>| title.stack().to_string();
    /// assert_eq!(app.world_mut().run_system_cached(read).unwrap(), "Title > Paused");
    /// ```
    StackedRef, false;
}
