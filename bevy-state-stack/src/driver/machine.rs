//! The driver of one machine: which stack moves next, and which one is current.

use std::mem::take;

use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use state_stack::Drive;

use crate::component::{StateStack, TopId};
use crate::context::PluginContext;
use crate::current::{CurrentIds, CurrentPlace, Place, Stacks};
use crate::driver::rounds::Runs;
use crate::driver::turn::Turn;
use crate::driver::whole::is_far_reaching;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::requests::Requests;
use crate::schedules::HookSchedules;
use crate::watch::{StackCoverage, StackMoved};
use crate::{gates, nested, scope};

pub(super) type Parts<M> =
    (Entity, &'static mut StateStack<M>, &'static mut Requests<M>, &'static mut TopId<M>);

/// All that is under way is in here and not in variables, so that it outlives a panic.
pub(crate) struct Driver<M: StackMachine, C> {
    pub(super) parts: QueryState<Parts<M>>,
    /// Finds just the stacks that `Top` finds.
    reachable: QueryState<(), (With<StateStack<M>>, Allow<Disabled>)>,
    pub(super) has_own_filters: bool,
    pub(super) cx: C,
    pub(super) app: Option<Entity>,
    pub(super) current: CurrentPlace,
    pub(super) schedules: HookSchedules<M::Id>,
    pub(super) far_reaching: Vec<M::Id>,

    /// The entities of this round, the next one last.
    pub(super) batch: Vec<Entity>,
    /// Those whose turns were cut short, to go on in the next frame.
    pub(super) postponed: Vec<Entity>,
    /// The last is running. The others wait for orphans that they have made.
    pub(super) turns: Vec<Turn<M>>,
    /// How many orphans have had their turn.
    pub(super) orphans: usize,
    pub(super) spare: Option<M::SentStepper>,
    /// The ids that are current, if their stack is at rest and on an entity.
    pub(super) published: Vec<M::Id>,
    pub(super) has_moved: bool,

    /// Whether anyone reads `moves`.
    pub(super) is_watched: bool,
    pub(super) moves: Vec<StackMoved<M>>,
}

impl<M: StackMachine + Drive<C, BevyError>, C: PluginContext> Driver<M, C> {
    pub fn new(world: &mut World, schedules: HookSchedules<M::Id>) -> Self {
        // A transition must end even if one of its schedules disables the entity.
        let filters = world.remove_resource::<DefaultQueryFilters>();
        let parts = world.query();
        filters.into_iter().for_each(|filters| world.insert_resource(filters));
        let (reachable, stacks) = (world.query_filtered(), world.resource::<Stacks<M>>());
        Self {
            parts,
            reachable,
            has_own_filters: false,
            cx: C::new(),
            app: stacks.app,
            current: stacks.current.clone(),
            schedules,
            far_reaching: M::GRAPH.states().filter(is_far_reaching).map(|it| it.id()).collect(),
            batch: Vec::new(),
            postponed: Vec::new(),
            turns: Vec::new(),
            orphans: 0,
            spare: None,
            published: Vec::new(),
            has_moved: false,
            is_watched: false,
            moves: Vec::new(),
        }
    }

    /// Makes this stack the one that systems see.
    pub(super) fn publish(&mut self, world: &mut World, place: Option<Place>) {
        let is_in_reach = |it: &Place| {
            !self.has_own_filters
                || it.orphan.is_some()
                || self.reachable.get(world, it.entity).is_ok()
        };
        self.current.set(place.filter(is_in_reach));
        self.published.clear();
        publish_current::<M>(world);
    }

    fn prepare(&mut self, world: &World) {
        self.schedules.refresh(world.resource::<Schedules>());
        self.is_watched = world.contains_resource::<StackCoverage<M>>()
            || world.contains_resource::<Messages<StackMoved<M>>>();
        self.has_own_filters = world
            .get_resource::<DefaultQueryFilters>()
            .is_some_and(|it| it.disabling_ids().nth(1).is_some());
        self.has_moved = true;
    }

    fn has_turns(&self, world: &World) -> bool {
        !self.turns.is_empty() || !world.resource::<Stacks<M>>().orphans.is_empty()
    }

    fn finish(&mut self, world: &mut World) {
        self.finish_turns(world);
        self.publish(world, self.app.map(Place::on));
        world.resource_mut::<Stacks<M>>().orphans.clear();
        self.orphans = 0;
        if let Some(mut coverage) = world.get_resource_mut::<StackCoverage<M>>() {
            self.moves.iter().for_each(|moved| coverage.0.record(moved.transition));
        }
        if let Some(mut messages) = world.get_resource_mut::<Messages<StackMoved<M>>>() {
            messages.write_batch(self.moves.iter().copied());
        }
        self.moves.clear();
    }
}

/// Brings the ids, the gates and the scopes up to date with the current stack.
pub(crate) fn publish_current<M: StackMachine>(world: &mut World) {
    let mut ids = take(&mut world.resource_mut::<CurrentIds<M::Id>>().ids);
    let stacks = world.resource::<Stacks<M>>();
    ids.read(stacks.current.get().and_then(|place| match place.orphan {
        Some(index) => Some(&stacks.orphans[index].1),
        None => world.get::<StateStack<M>>(place.entity),
    }));
    world.resource_mut::<CurrentIds<M::Id>>().ids = ids;
    gates::sync::<M::Id>(world);
    scope::scopes::expose_current::<M::Id>(world);
}

impl<M: StackMachine + Drive<C, BevyError>, C: PluginContext> Runs for Driver<M, C> {
    fn begin(&mut self, world: &mut World) {
        let inbox = world.resource::<Inbox<M>>();
        self.postponed.drain(..).for_each(|entity| inbox.post(entity));
        if M::HAS_NESTED {
            // A system may have moved a nested stack through its owner.
            let changed = self.parts.iter(world).filter(|(entity, ..)| {
                world.entity(*entity).get_ref::<StateStack<M>>().is_some_and(|it| it.is_changed())
            });
            changed.for_each(|(entity, ..)| inbox.post(entity));
        }
    }

    fn run_round(&mut self, world: &mut World) -> bool {
        let is_new = self.batch.is_empty();
        if is_new {
            world.resource_mut::<Inbox<M>>().drain_into(&mut self.batch);
        }
        if self.batch.is_empty() && !self.has_turns(world) {
            return false;
        }
        self.prepare(world);
        // Orphans go first, since their entities may have new stacks.
        self.finish_turns(world);
        if is_new {
            self.apply_those_with_no_schedule(world);
            // The order of the schedules must not depend on which thread asked.
            self.batch.sort_unstable_by_key(|entity| entity.index_u32());
            self.batch.reverse();
        }
        while let Some(entity) = self.batch.pop() {
            if !self.apply_before_its_schedule(world, entity) {
                self.finish_turns(world);
                self.turns.push(Turn::of_entity(entity));
                self.finish_turns(world);
            }
        }
        self.finish(world);
        true
    }

    fn exit_orphans(&mut self, world: &mut World) {
        if self.has_turns(world) {
            self.prepare(world);
            self.finish(world);
        }
    }

    fn end(&mut self, world: &mut World) -> Option<String> {
        let has_moved = take(&mut self.has_moved);
        scope::waiting::settle::<M::Id>(world, has_moved);
        if M::HAS_NESTED {
            nested::settle(world, has_moved);
        }
        scope::hiding::finish_loading(world);
        if has_moved {
            world.resource_mut::<Inbox<M>>().drain_into(&mut self.postponed);
        }
        self.postponed.iter().find_map(|entity| world.get::<Requests<M>>(*entity)?.describe_next())
    }

    fn put_back(&mut self, world: &mut World) {
        self.schedules.put_back(world);
    }
}
