//! The stacks of entities, and the entities that are in a state.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter, QueryItem, QueryIter, ROQueryItem};
use bevy_ecs::system::SystemParam;
use state_stack::State;

use super::stack::StackMut;
use super::state::StateMut;
use crate::component::{StateStack, TopId};
use crate::gates::NeedsPlugin;
use crate::inbox::Inbox;
use crate::machine::{MachineOf, OfMachine, StackMachine};
use crate::requests::Requests;

const ROWS_AT_A_TIME: usize = 32;

type Row<M, D> =
    (Entity, &'static TopId<M>, &'static mut StateStack<M>, &'static mut Requests<M>, D);

#[inline(always)]
fn split<'a, 's, M: StackMachine, D: IterQueryData>(
    (entity, top, stack, requests, data): QueryItem<'a, 's, Row<M, D>>,
    inbox: &'a Inbox<M>,
) -> (StackMut<'a, M>, QueryItem<'a, 's, D>) {
    (StackMut { entity, top: top.0, stack, requests, inbox }, data)
}

/// Each entity that has a stack of `M`, with the data `D`, filtered by `F`.
///
/// Use it where one system serves several states, or a covered state acts.
///
/// ```
#[doc = example_app!()]
/// # #[derive(Component)] struct CalledHome;
/// fn stop_chasing(mut guards: StackQuery<Ai, (), With<CalledHome>>) {
///     for (mut ai, ()) in &mut guards {
///         if let Some(mut patrol) = ai.as_stacked::<Patrol>() {
///             patrol.next(Next::uncover());
///         }
///     }
/// }
///
/// app.add_systems(Update, stop_chasing);
/// ```
#[derive(SystemParam)]
pub struct StackQuery<
    'w,
    's,
    M: StackMachine,
    D: IterQueryData + 'static = (),
    F: QueryFilter + 'static = (),
> {
    _checked: Local<'s, NeedsPlugin<M>>,
    inbox: If<Res<'w, Inbox<M>>>,
    rows: Query<'w, 's, Row<M, D>, F>,
}

impl<'s, M: StackMachine, D: IterQueryData, F: QueryFilter> StackQuery<'_, 's, M, D, F> {
    /// Each entity's stack and data, to read.
    pub fn iter(&self) -> impl Iterator<Item = (&StateStack<M>, ROQueryItem<'_, 's, D>)> {
        self.rows.iter().map(|(_, _, stack, _, data)| (stack, data))
    }

    /// Each entity's stack and data.
    pub fn iter_mut(&mut self) -> StackIter<'_, 's, M, D, F> {
        StackIter { rows: self.rows.iter_mut(), inbox: &self.inbox }
    }

    /// The stack and data of one entity, if it matches.
    pub fn get_mut(&mut self, entity: Entity) -> Option<(StackMut<'_, M>, QueryItem<'_, 's, D>)> {
        Some(split::<M, D>(self.rows.get_mut(entity).ok()?, &self.inbox))
    }

    /// Calls `each` for every entity, on the threads of the `ComputeTaskPool`.
    ///
    /// The schedules and messages that follow have one order, whichever thread asked.
    pub fn par_for_each(
        &mut self,
        each: impl Fn((StackMut<'_, M>, QueryItem<'_, 's, D>)) + Send + Sync,
    ) {
        let inbox: &Inbox<M> = &self.inbox;
        self.rows.par_iter_mut().for_each(|row| each(split::<M, D>(row, inbox)));
    }
}

/// The iterator of [`StackQuery::iter_mut`].
///
/// ```
#[doc = example_machines!()]
/// fn count_chasers(mut guards: StackQuery<Ai>) -> usize {
///     guards.iter_mut().filter(|(ai, ())| ai.get::<Chase>().is_some()).count()
/// }
/// ```
pub struct StackIter<'a, 's, M: StackMachine, D: IterQueryData, F: QueryFilter> {
    rows: QueryIter<'a, 's, Row<M, D>, F>,
    inbox: &'a Inbox<M>,
}

impl<'a, 's, M: StackMachine, D: IterQueryData, F: QueryFilter> Iterator
    for StackIter<'a, 's, M, D, F>
{
    type Item = (StackMut<'a, M>, QueryItem<'a, 's, D>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some(split::<M, D>(self.rows.next()?, self.inbox))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl<'a, 's, M: StackMachine, D: IterQueryData, F: QueryFilter> IntoIterator
    for &'a mut StackQuery<'_, 's, M, D, F>
{
    type Item = (StackMut<'a, M>, QueryItem<'a, 's, D>);
    type IntoIter = StackIter<'a, 's, M, D, F>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// The entities whose top state is `S`, each with its state and the data `D`, filtered by `F`.
///
/// ```
#[doc = example_app!()]
/// #[derive(Component)]
/// struct Position(f32);
///
/// fn chase(mut chasers: TopQuery<Chase, &mut Position>) {
///     for (mut chase, mut position) in &mut chasers {
///         position.0 += 1.0;
///         if position.0 > 10.0 {
///             chase.next(Next::pop());
///         }
///     }
/// }
///
/// app.add_systems(Update, chase);
/// ```
#[derive(SystemParam)]
pub struct TopQuery<
    'w,
    's,
    S: 'static,
    D: IterQueryData + 'static = (),
    F: QueryFilter + 'static = (),
    M: MachineOf<S> = <S as OfMachine>::Machine,
> {
    stacks: StackQuery<'w, 's, M, D, F>,
    state: PhantomData<fn() -> S>,
}

impl<'s, S: State<M>, D: IterQueryData, F: QueryFilter, M: StackMachine>
    TopQuery<'_, 's, S, D, F, M>
{
    /// Each entity's state and data, to read.
    pub fn iter(&self) -> impl Iterator<Item = (&S, ROQueryItem<'_, 's, D>)> {
        let rows = self.stacks.rows.iter().filter(|(_, top, ..)| top.0 == Some(M::id_for::<S>()));
        rows.filter_map(|(_, _, stack, _, data)| Some((stack.get()?, data)))
    }

    /// Each entity's state and data.
    pub fn iter_mut(&mut self) -> TopIter<'_, 's, S, D, F, M> {
        TopIter { stacks: self.stacks.iter_mut(), state: PhantomData }
    }

    /// The state and data of one entity, if it matches.
    pub fn get_mut(
        &mut self,
        entity: Entity,
    ) -> Option<(StateMut<'_, S, M>, QueryItem<'_, 's, D>)> {
        let (stack, data) = self.stacks.get_mut(entity)?;
        Some((stack.into_top()?, data))
    }

    /// Calls `each` for every entity, as [`StackQuery::par_for_each`] does.
    pub fn par_for_each(
        &mut self,
        each: impl Fn((StateMut<'_, S, M>, QueryItem<'_, 's, D>)) + Send + Sync,
    ) {
        self.stacks.par_for_each(|(stack, data)| {
            if let Some(state) = stack.into_top() {
                each((state, data));
            }
        });
    }
}

/// The iterator of [`TopQuery::iter_mut`].
///
/// ```
#[doc = example_machines!()]
/// fn refresh(mut chasers: TopQuery<Chase>) {
///     chasers.iter_mut().for_each(|(mut chase, ())| chase.stamina = 10);
/// }
/// ```
pub struct TopIter<'a, 's, S, D: IterQueryData, F: QueryFilter, M: StackMachine> {
    stacks: StackIter<'a, 's, M, D, F>,
    state: PhantomData<fn() -> S>,
}

impl<'a, 's, S: State<M>, D: IterQueryData, F: QueryFilter, M: StackMachine> Iterator
    for TopIter<'a, 's, S, D, F, M>
{
    type Item = (StateMut<'a, S, M>, QueryItem<'a, 's, D>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (stack, data) = self.stacks.next()?;
            if let Some(state) = stack.into_top() {
                return Some((state, data));
            }
        }
    }

    // No CPU can predict which entities are in this state. So each row is written to a buffer, where
    // the next overwrites it unless it matches, and `step` then runs with no test.
    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(self, first: B, mut step: G) -> B {
        let StackIter { rows, inbox } = self.stacks;
        let mut drain = |so_far, matches: &mut [Option<QueryItem<'a, 's, Row<M, D>>>]| {
            matches.iter_mut().filter_map(Option::take).fold(so_far, |so_far, row| {
                let (stack, data) = split::<M, D>(row, inbox);
                step(so_far, (stack.into_state(), data))
            })
        };
        let mut buffer = [const { None }; ROWS_AT_A_TIME];
        let (so_far, count) = rows.fold(
            (first, 0),
            #[inline(always)]
            |(so_far, count), row| {
                let next = count + usize::from(row.1.0 == Some(M::id_for::<S>()));
                buffer[count % ROWS_AT_A_TIME] = Some(row);
                if next == ROWS_AT_A_TIME {
                    (drain(so_far, &mut buffer), 0)
                } else {
                    (so_far, next)
                }
            },
        );
        drain(so_far, &mut buffer[..count])
    }
}

impl<'a, 's, S: State<M>, D: IterQueryData, F: QueryFilter, M: StackMachine> IntoIterator
    for &'a mut TopQuery<'_, 's, S, D, F, M>
{
    type Item = (StateMut<'a, S, M>, QueryItem<'a, 's, D>);
    type IntoIter = TopIter<'a, 's, S, D, F, M>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
