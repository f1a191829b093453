//! Gives the states of a `Nested` their schedules, run conditions and scopes.
//!
//! The owner's systems move such a stack, so the plugin compares it with how it last saw it.

use std::any::TypeId;
use std::hash::{BuildHasher, RandomState};
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use state_stack::__host::stamp;
use state_stack::{Machine, NestedVisitor, Progress, Stack};

use crate::component::StateStack;
use crate::current::{CurrentIds, Exposure, Place, Stacks, exposures};
use crate::driver::rounds::LONGEST_CHAIN;
use crate::machine::StackMachine;
use crate::schedules::{Hook, HookSchedules};
use crate::scope::{scopes, waiting};

/// A state of any nested machine.
#[derive(Clone, Copy)]
struct InnerState {
    /// The types of its own machine's id, and of the outermost one's.
    machine: TypeId,
    outer: TypeId,
    /// Among its machine's states.
    position: usize,
    /// A hash of the way to it, which stays the same for as long as the state is there.
    key: u64,
    /// Tells it from another of its kind in that place. `None` fits any.
    stamp: Option<u32>,
    exposure: Exposure,
}

trait Follows: Send + Sync {
    /// Runs the schedules for the first difference, and returns whether there was one.
    fn catch_up(&mut self, world: &mut World, owner: Owner, states: &[InnerState]) -> bool;
    fn settle(&self, world: &mut World, has_moved: bool);
    fn put_back(&mut self, world: &mut World);
    fn forget_stamps(&mut self, entity: Entity);
}

#[derive(Clone, Copy)]
struct Owner {
    entity: Entity,
    machine: TypeId,
    is_the_app: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Followers {
    all: Vec<Box<dyn Follows>>,
    states: Vec<InnerState>,
    hasher: RandomState,
}

pub(crate) fn add<M: StackMachine>(world: &mut World, schedules: HookSchedules<M::Id>) {
    let follower = Follower::<M> { schedules, known: EntityHashMap::default(), app: None };
    world.get_resource_or_init::<Followers>().all.push(Box::new(follower));
}

/// Runs `work` with the followers out of the world, and puts them back even after a panic.
fn with_followers(world: &mut World, work: impl FnOnce(&mut World, &mut Followers)) {
    let Some(mut resource) = world.get_resource_mut::<Followers>() else { return };
    let (all, states, hasher) =
        (take(&mut resource.all), take(&mut resource.states), resource.hasher.clone());
    let mut followers = Followers { all, states, hasher };
    let outcome = catch_unwind(AssertUnwindSafe(|| work(world, &mut followers)));
    followers.all.iter_mut().for_each(|follower| follower.put_back(world));
    *world.resource_mut::<Followers>() = followers;
    outcome.unwrap_or_else(|panic| resume_unwind(panic));
}

/// Catches up with the stacks inside the current one, after this step of it.
pub(crate) fn follow<M: StackMachine>(world: &mut World, step: Option<(Progress<M::Id>, usize)>) {
    with_followers(world, |world, Followers { all, states, hasher }| {
        // A schedule may move the stack again.
        for _ in 0..LONGEST_CHAIN {
            let stacks = world.resource::<Stacks<M>>();
            let Some(Place { entity, orphan }) = stacks.current.get() else { return };
            let stack = orphan
                .map(|index| &stacks.orphans[index].1)
                .or_else(|| world.get::<StateStack<M>>(entity));
            let owner = Owner {
                entity,
                machine: TypeId::of::<M::Id>(),
                is_the_app: stacks.app == Some(entity),
            };
            states.clear();
            let mut reader = Reader {
                states,
                hasher,
                outer: owner.machine,
                key: 0,
                stacks: 0,
                exposure: Exposure::Top,
            };
            stack.into_iter().for_each(|stack| reader.read::<M>(stack, step, false));
            if !all.iter_mut().any(|follower| follower.catch_up(world, owner, states)) {
                return;
            }
        }
    });
}

/// After a rollback, a state that is in the same place counts as the same.
pub(crate) fn forget_stamps(world: &mut World, entity: Entity) {
    if let Some(mut followers) = world.get_resource_mut::<Followers>() {
        followers.all.iter_mut().for_each(|it| it.forget_stamps(entity));
    }
}

pub(crate) fn settle(world: &mut World, has_moved: bool) {
    with_followers(world, |world, followers| {
        followers.all.iter().for_each(|it| it.settle(world, has_moved))
    });
}

/// Lists the states inside one owner.
struct Reader<'r> {
    states: &'r mut Vec<InnerState>,
    hasher: &'r RandomState,
    outer: TypeId,
    key: u64,
    stacks: usize,
    exposure: Exposure,
}

impl Reader<'_> {
    fn read<M: Machine>(
        &mut self,
        stack: &Stack<M>,
        step: Option<(Progress<M::Id>, usize)>,
        is_inner: bool,
    ) {
        for (index, (state, exposure)) in exposures(stack).enumerate() {
            let exposure = self.exposure.max(match step {
                Some((Progress::Exiting(_), at)) if at == index => continue,
                Some((Progress::Paused(_), at)) if at == index => exposure.max(Exposure::Covered),
                _ => exposure,
            });
            let id = M::id_of(state);
            let twins_below = stack.iter().take(index).filter(|it| M::id_of(it) == id).count();
            let key = self.hasher.hash_one((self.key, self.stacks, id, twins_below));
            let (machine, outer) = (TypeId::of::<M::Id>(), self.outer);
            let position = M::GRAPH.states().position(|it| it.id() == id).filter(|_| is_inner);
            self.states.extend(position.map(|position| InnerState {
                machine,
                outer,
                position,
                key,
                stamp: stamp(stack, index),
                exposure,
            }));
            M::visit_nested(
                state,
                &mut Reader {
                    states: self.states,
                    hasher: self.hasher,
                    outer,
                    key,
                    stacks: 0,
                    exposure,
                },
            );
        }
    }
}

impl NestedVisitor for Reader<'_> {
    fn visit<M: Machine>(&mut self, stack: &Stack<M>, is_shown: bool) {
        let owners = self.exposure;
        (self.stacks, self.exposure) =
            (self.stacks + 1, if is_shown { owners } else { Exposure::Hidden });
        self.read(stack, None, true);
        self.exposure = owners;
    }
}

struct Follower<M: StackMachine> {
    schedules: HookSchedules<M::Id>,
    /// For each entity, its states in the order of entering, each with whether it is paused.
    known: EntityHashMap<Vec<(InnerState, bool)>>,
    app: Option<Entity>,
}

impl<M: StackMachine> Follower<M> {
    fn id(state: &InnerState) -> M::Id {
        M::GRAPH.states().nth(state.position).expect("the position is from this graph").id()
    }

    fn publish(&self, world: &mut World, entity: Option<Entity>, running: Option<usize>) {
        let current = world.resource_mut::<CurrentIds<M::Id>>().into_inner();
        let states = entity.and_then(|entity| self.known.get(&entity)).into_iter().flatten();
        current.place.set(entity.map(Place::on));
        current.ids.running = running;
        current.ids.states.clear();
        current.ids.states.extend(states.map(|(state, _)| (Self::id(state), state.exposure)));
        scopes::expose_current::<M::Id>(world);
    }

    /// Exits come first, then pauses, entries and resumes, as on any stack.
    fn next_hook(&mut self, owner: Owner, states: &[InnerState]) -> Option<(usize, Hook)> {
        let known = self.known.entry(owner.entity).or_default();
        let now = |old: &InnerState| {
            let found = states.iter().find(|it| (it.key, it.machine) == (old.key, old.machine));
            found.filter(|it| old.stamp.is_none() || it.stamp == old.stamp)
        };
        if let Some(index) =
            known.iter().rposition(|(it, _)| it.outer == owner.machine && now(it).is_none())
        {
            return Some((index, Hook::Exit));
        }
        known.iter_mut().for_each(|(it, _)| *it = *now(it).unwrap_or(it));
        let mut toggle = |is_paused: bool| {
            let index = known.iter().position(|it| {
                it.1 == is_paused && (it.0.exposure == Exposure::Top) == is_paused
            })?;
            known[index].1 = !is_paused;
            Some(index)
        };
        if let Some(toggled) = toggle(false)
            .map(|it| (it, Hook::Pause))
            .or_else(|| toggle(true).map(|it| (it, Hook::Resume)))
        {
            return Some(toggled);
        }
        let is_new = |it: &&InnerState| {
            it.machine == TypeId::of::<M::Id>() && known.iter().all(|(old, _)| old.key != it.key)
        };
        known.push((*states.iter().find(is_new)?, false));
        Some((known.len() - 1, Hook::Enter))
    }
}

impl<M: StackMachine> Follows for Follower<M> {
    fn catch_up(&mut self, world: &mut World, owner: Owner, states: &[InnerState]) -> bool {
        let (entity, hook) = (owner.entity, self.next_hook(owner, states));
        self.publish(world, Some(entity), hook.map(|(index, _)| index));
        if let Some((index, hook)) = hook {
            let known = self.known.entry(entity).or_default();
            let id = Self::id(&known[index].0);
            match hook {
                Hook::Enter => waiting::adopt::<M::Id>(world),
                // First, so that a schedule which panics is not run again.
                Hook::Exit => _ = known.remove(index),
                _ => {}
            }
            self.schedules.refresh(world.resource::<Schedules>());
            self.schedules
                .find(id, hook)
                .into_iter()
                .for_each(|schedule| self.schedules.run(schedule, world));
            self.schedules.put_back(world);
            if hook == Hook::Exit {
                scopes::despawn_at::<M::Id>(world, entity, index);
            }
        }
        if self.known.get(&entity).is_some_and(Vec::is_empty) {
            self.known.remove(&entity);
        } else if owner.is_the_app {
            self.app = Some(entity);
        }
        self.publish(world, self.app, None);
        hook.is_some()
    }

    fn settle(&self, world: &mut World, has_moved: bool) {
        waiting::settle::<M::Id>(world, has_moved);
    }

    fn put_back(&mut self, world: &mut World) {
        self.schedules.put_back(world);
    }

    fn forget_stamps(&mut self, entity: Entity) {
        self.known.get_mut(&entity).into_iter().flatten().for_each(|(it, _)| it.stamp = None);
    }
}
