//! Applies the requests of one machine, and runs the schedules between the steps.
//!
//! Stacks move in place, one after another, until a step has an errand in the world.

mod mover;
pub(crate) mod rounds;
mod unseen;

use std::mem::take;

use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use log::warn;
use state_stack::Drive;

use self::mover::{Errand, Mover, Turn};
use self::rounds::{LONGEST_CHAIN, Runs};
use crate::component::{StateStack, TopId};
use crate::context::Supplied;
use crate::current::{Outline, Place, Stacks};
use crate::gates::{self, Switches};
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::requests::Requests;
use crate::schedules::HookSchedules;
use crate::scope::{self, Scopes};
use crate::watch::{StackCoverage, StackMoved};

const PRIVATE: &str = "the plugin's resources are private, so nobody removes them";

type Parts<M> =
    (Entity, &'static mut StateStack<M>, &'static mut Requests<M>, &'static mut TopId<M>);

type Access<M, Id> = (
    Query<'static, 'static, Parts<M>>,
    ResMut<'static, Stacks<M>>,
    ResMut<'static, Outline<Id>>,
    Res<'static, Switches<Id>>,
    Res<'static, Scopes<Id>>,
);

pub(crate) struct Driver<M: StackMachine, C> {
    access: SystemState<Access<M, M::Id>>,
    /// Finds just the stacks that `Top` finds.
    reachable: QueryState<(), (With<StateStack<M>>, Allow<Disabled>)>,
    batch: Vec<Entity>,
    mover: Mover<M, C>,
}

/// How far a round has come.
struct Round<'a, M: StackMachine> {
    entities: std::slice::Iter<'a, Entity>,
    orphans: usize,
    turn: Option<Turn<M>>,
}

/// What must happen before anyone reads the current stack.
struct Changes {
    gates: bool,
    /// The stack has scopes, and this is its first visible state.
    scopes: Option<(Entity, usize)>,
    /// The entity that `Top` will look for.
    entity: Option<Entity>,
}

impl<M: StackMachine + Drive<C, BevyError>, C: Supplied> Driver<M, C> {
    pub(crate) fn new(world: &mut World, schedules: HookSchedules<M::Id>) -> Self {
        // A transition must end even if one of its schedules disables the entity.
        let filters = world.remove_resource::<DefaultQueryFilters>();
        let access = SystemState::new(world);
        if let Some(filters) = filters {
            world.insert_resource(filters);
        }
        let (reachable, mover) = (world.query_filtered(), Mover::new(schedules));
        Self { access, reachable, batch: Vec::new(), mover }
    }

    /// Moves stacks until one has an errand, and makes that one current. At the end of the round
    /// there is no errand, and the app's stack is current again.
    fn move_in_place(
        &mut self,
        world: &mut World,
        round: &mut Round<M>,
    ) -> (Option<Errand>, Changes) {
        let (mut parts, stacks, outline, switches, scopes) =
            self.access.get_mut(world).expect(PRIVATE);
        let (stacks, outline) = (stacks.into_inner(), outline.into_inner());

        if let Some(Place::Orphan(index)) = stacks.current
            && let Some(turn) = round.turn.take_if(|turn| matches!(turn.place, Place::On(_)))
        {
            self.mover.abandon(turn, &mut stacks.orphans[index]);
        }
        let errand = loop {
            let turn = match &mut round.turn {
                Some(turn) => turn,
                // Orphans go first, since their entities may have new stacks.
                None if round.orphans < stacks.orphans.len() => {
                    round.orphans += 1;
                    let index = round.orphans - 1;
                    round.turn.insert(self.mover.turn_of_orphan(index, &mut stacks.orphans[index]))
                }
                None => match round.entities.next() {
                    Some(&entity) => round.turn.insert(Turn::of_entity(entity)),
                    None => break None,
                },
            };
            let has_scopes = scopes.are_on(turn.entity);
            let errand = match turn.place {
                Place::On(entity) => parts.get_mut(entity).ok().and_then(|parts| {
                    let (_, stack, mut requests, mut top) = parts;
                    let (stack, requests) =
                        (stack.into_inner(), requests.bypass_change_detection());
                    let errand = self.mover.proceed(turn, stack, requests, has_scopes);
                    top.bypass_change_detection().0 = stack.top().map(M::id_of);
                    errand.inspect(|_| outline.trace(Some((entity, &*stack))))
                }),
                Place::Orphan(index) => {
                    let stack = &mut stacks.orphans[index].stack;
                    let errand =
                        self.mover.proceed(turn, stack, &mut Requests::default(), has_scopes);
                    errand.inspect(|_| outline.trace(Some((turn.entity, &*stack))))
                }
            };
            if errand.is_some() {
                stacks.current = Some(turn.place);
                break errand;
            }
            round.turn = None;
        };
        if errand.is_none() {
            stacks.orphans.clear();
            stacks.current = stacks.app.map(Place::On);
            outline.trace(stacks.app.and_then(|app| Some((app, parts.get(app).ok()?.1))));
        }

        let changes = Changes {
            gates: switches.first_wrong(outline).is_some(),
            scopes: outline.entity.filter(|it| scopes.are_on(*it)).zip(Some(outline.first_visible)),
            entity: outline.entity.filter(|it| stacks.current == Some(Place::On(*it))),
        };
        (errand, changes)
    }

    fn publish(&mut self, world: &mut World, mut changes: Changes, has_own_filters: bool) {
        if has_own_filters
            && changes.entity.is_some_and(|it| self.reachable.get(world, it).is_err())
        {
            world.resource_mut::<Outline<M::Id>>().trace::<M>(None);
            changes.gates = true;
        }
        if changes.gates {
            gates::sync::<M::Id>(world);
        }
        if let Some((stack, first_visible)) = changes.scopes {
            scope::show_from::<M::Id>(world, stack, first_visible);
        }
    }

    fn run_errand(&mut self, world: &mut World, entity: Entity, errand: Errand) {
        if let Some(commands) = self.mover.cx.commands() {
            commands.apply(world);
        }
        if let Some(error) = errand.error {
            (move |_: &mut World| Err::<(), _>(error)).handle_error().apply(world);
        }
        if let Some(schedule) = errand.schedule {
            self.mover.schedules.run(schedule, world);
        }
        if let Some(index) = errand.exiting {
            scope::despawn_from::<M::Id>(world, entity, index);
        }
    }

    fn announce(&mut self, world: &mut World) {
        if let Some(mut coverage) = world.get_resource_mut::<StackCoverage<M>>() {
            self.mover.moves.iter().for_each(|moved| coverage.0.record(moved.transition));
        }
        if let Some(mut messages) = world.get_resource_mut::<Messages<StackMoved<M>>>() {
            messages.write_batch(self.mover.moves.iter().copied());
        }
        self.mover.moves.clear();
    }
}

impl<M: StackMachine + Drive<C, BevyError>, C: Supplied> Runs for Driver<M, C> {
    fn run_round(&mut self, world: &mut World) -> bool {
        world.resource_mut::<Inbox<M>>().drain_into(&mut self.batch);
        if self.batch.is_empty() && world.resource::<Stacks<M>>().orphans.is_empty() {
            return false;
        }
        self.mover.schedules.refresh(world.resource::<Schedules>());
        self.mover.is_watched = world.contains_resource::<StackCoverage<M>>()
            || world.contains_resource::<Messages<StackMoved<M>>>();
        let filters = world.get_resource::<DefaultQueryFilters>();
        let has_own_filters = filters.is_some_and(|it| it.disabling_ids().nth(1).is_some());

        if !self.mover.is_watched {
            self.apply_unseen(world);
        }
        let mut batch = take(&mut self.batch);
        // The order of the schedules must not depend on which thread asked.
        batch.sort_unstable_by_key(|entity| entity.index_u32());
        let mut round = Round { entities: batch.iter(), orphans: 0, turn: None };
        loop {
            let (errand, changes) = self.move_in_place(world, &mut round);
            if let (Some(Errand { inserted: Some(index), .. }), Some(turn)) = (&errand, &round.turn)
            {
                scope::make_room::<M::Id>(world, turn.entity, *index);
            }
            self.publish(world, changes, has_own_filters);
            let (Some(errand), Some(turn)) = (errand, &round.turn) else { break };
            self.run_errand(world, turn.entity, errand);
        }
        // An observer of the machine may have left some in `apply_unseen`.
        if let Some(commands) = self.mover.cx.commands() {
            commands.apply(world);
        }
        batch.clear();
        self.batch = batch;
        self.mover.schedules.put_back(world);
        if !self.mover.moves.is_empty() {
            self.announce(world);
        }
        true
    }

    fn warn_if_unsettled(&mut self, world: &mut World) {
        world.resource_mut::<Inbox<M>>().drain_into(&mut self.batch);
        let mut waiting = self.batch.iter();
        if let Some(next) = waiting.find_map(|&it| world.get::<Requests<M>>(it)?.describe_next()) {
            let name = M::GRAPH.name();
            warn!(
                "stacks still move one another after {LONGEST_CHAIN} rounds, so those of `{name}` go on in the next frame{next}"
            );
        }
    }

    fn end_frame(&mut self, world: &mut World) {
        if world.resource::<Scopes<M::Id>>().any_waiting() {
            scope::settle_waiting::<M::Id>(world);
        }
    }
}
