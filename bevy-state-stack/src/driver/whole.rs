//! Applies whole the transitions that nothing could see step by step. That is several times faster.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use state_stack::__host::plain_transition;
use state_stack::TransitionKind::{Back, Guard, Interrupt, Pop, Push, Replace};
use state_stack::{Drive, StateInfo, Status};

use crate::component::StateStack;
use crate::context::PluginContext;
use crate::current::Place;
use crate::driver::machine::{Driver, Parts};
use crate::held::Held;
use crate::machine::StackMachine;
use crate::requests::Asker;
use crate::schedules::{Hook, HookSchedules};
use crate::watch::StackMoved;

/// About how many rows of a table can be passed over in the time of one look-up of an entity.
const ROWS_FOR_A_LOOKUP: usize = 4;

/// Whether a plain-looking transition of this state may go on: along a path, with a result, or to a
/// guard's question.
pub(super) fn is_far_reaching<Id: Copy + Ord>(state: &StateInfo<Id>) -> bool {
    state.has_cancel()
        || state.paths().next().is_some()
        || state.edges().any(|edge| edge.kind() == Guard)
}

/// The parts of a driver that a whole transition needs, beside its query.
struct Applier<'d, M: StackMachine, C> {
    cx: &'d mut C,
    app: Option<Entity>,
    schedules: &'d HookSchedules<M::Id>,
    far_reaching: &'d [M::Id],
    moves: Option<&'d mut Vec<StackMoved<M>>>,
}

macro_rules! applier {
    ($driver:ident) => {
        Applier::<M, C> {
            cx: &mut $driver.cx,
            app: $driver.app,
            schedules: &$driver.schedules,
            far_reaching: &$driver.far_reaching,
            moves: $driver.is_watched.then_some(&mut $driver.moves),
        }
    };
}

impl<M: StackMachine + Drive<C, BevyError>, C: PluginContext> Driver<M, C> {
    /// Otherwise any step may run the user's code, or move a nested stack.
    const HAS_PLAIN_STEPS: bool =
        !C::REACHES_THE_WORLD && !M::HAS_NESTED && !M::HAS_CALLS && !M::HAS_SCRIPTS;

    /// Takes the entities that it has dealt with out of the batch.
    pub(super) fn apply_those_with_no_schedule(&mut self, world: &mut World) {
        if !Self::HAS_PLAIN_STEPS {
            return;
        }
        let (first_move, batch) = (self.moves.len(), &mut self.batch);
        let (mut applier, mut parts) = (applier!(self), self.parts.query_mut(world));
        if batch.len() * ROWS_FOR_A_LOOKUP < parts.iter().len() {
            batch.retain(|&entity| {
                parts
                    .get_mut(entity)
                    .is_ok_and(|mut parts| applier.apply(&mut parts, false).is_none())
            });
        } else if !batch.is_empty() {
            batch.clear();
            parts.iter_mut().for_each(|mut parts| {
                if parts.2.is_posted && applier.apply(&mut parts, false).is_none() {
                    batch.push(parts.0);
                }
            });
        }
        self.moves[first_move..].sort_unstable_by_key(|moved| moved.entity.index_u32());
    }

    /// For a transition whose only schedule is the last: that of the state that comes to the top.
    /// Returns whether it was one.
    #[inline]
    pub(super) fn apply_before_its_schedule(&mut self, world: &mut World, entity: Entity) -> bool {
        if !Self::HAS_PLAIN_STEPS || self.has_own_filters {
            return false;
        }
        let Ok(mut parts) = self.parts.get_mut(world, entity) else { return true };
        let Some(schedule) = applier!(self).apply(&mut parts, true) else { return false };
        let Some(schedule) = schedule else { return true };
        let stack: &StateStack<M> = &parts.1;
        if stack.iter().map(M::id_of).eq(self.published.iter().copied()) {
            self.current.set(Some(Place::on(entity)));
        } else {
            self.publish(world, Some(Place::on(entity)));
            self.published.extend(
                world
                    .get::<StateStack<M>>(entity)
                    .into_iter()
                    .flat_map(|it| it.iter().map(M::id_of)),
            );
        }
        self.schedules.run(schedule, world);
        true
    }
}

impl<M: StackMachine + Drive<C, BevyError>, C: PluginContext> Applier<'_, M, C> {
    /// If it has applied the request, it returns the schedule that is due.
    #[inline(always)]
    fn apply(
        &mut self,
        (entity, stack, requests, top): &mut QueryItem<Parts<M>>,
        may_run_a_schedule: bool,
    ) -> Option<Option<usize>> {
        let mut schedule = None;
        let suits = |asker: &_| {
            let last =
                self.only_the_last_schedule(asker, stack).filter(|_| Some(*entity) != self.app);
            schedule = last.flatten();
            last.is_some() && (may_run_a_schedule || schedule.is_none())
        };
        let (asker, next) = requests.bypass_change_detection().take_only_if(suits)?;
        let Held::AtRest(stack) = &mut stack.stack else {
            unreachable!("it suits only a stack at rest")
        };
        // Only `on_return` can fail, and no result is due.
        let status = stack.try_drive_top::<C, BevyError>(self.cx, |_| next);
        let has_moved = matches!(status, Ok(Some(Status::Changed | Status::Finished)));
        top.bypass_change_detection().0 = stack.top().map(M::id_of);
        if let Some(moves) = self.moves.as_mut().filter(|_| has_moved) {
            moves.push(StackMoved {
                entity: *entity,
                transition: plain_transition::<M>(stack, asker.id, asker.kind),
            });
        }
        Some(schedule.filter(|_| has_moved))
    }

    /// `None` unless the transition is plain, and the state that leaves the top has no schedule for that.
    #[inline(always)]
    fn only_the_last_schedule(
        &self,
        asker: &Asker<M::Id>,
        stack: &StateStack<M>,
    ) -> Option<Option<usize>> {
        let (&Asker { id, index, kind, target, .. }, Held::AtRest(stack)) = (asker, &stack.stack)
        else {
            return None;
        };
        let is_plain = matches!(kind, Push | Interrupt | Replace | Pop | Back);
        if index as usize + 1 != stack.depth() || !is_plain || self.far_reaching.contains(&id) {
            return None;
        }
        if self.schedules.are_unused() {
            return Some(None);
        }
        let leaving = if matches!(kind, Push | Interrupt) { Hook::Pause } else { Hook::Exit };
        let arriving = match target {
            Some(target) => Some((target, Hook::Enter)),
            None => stack.iter().nth_back(1).map(|below| (M::id_of(below), Hook::Resume)),
        };
        self.schedules
            .find(id, leaving)
            .is_none()
            .then(|| arriving.and_then(|(id, hook)| self.schedules.find(id, hook)))
    }
}
