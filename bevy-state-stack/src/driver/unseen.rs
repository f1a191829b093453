//! Applies whole the transitions that no schedule, scope or watcher could see step by step. That is
//! several times faster than stepping.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use state_stack::{Drive, StateInfo, TransitionKind};

use super::mover::Mover;
use super::{Driver, PRIVATE, Parts};
use crate::context::Supplied;
use crate::held::Held;
use crate::machine::StackMachine;
use crate::requests::Asker;
use crate::schedules::Hook;
use crate::scope::Scopes;

/// About how many rows of a table can be passed over in the time of one look-up of an entity.
const ROWS_FOR_A_LOOKUP: usize = 4;

/// Whether a plain-looking transition of this state may go on: along a path, with a result, or to a
/// guard's question.
pub(super) fn is_far_reaching<Id: Copy + Ord>(state: &StateInfo<Id>) -> bool {
    state.has_cancel()
        || state.paths().next().is_some()
        || state.edges().any(|edge| edge.kind() == TransitionKind::Guard)
}

impl<M: StackMachine + Drive<C, BevyError>, C: Supplied> Driver<M, C> {
    /// Takes the entities that it has dealt with out of the batch.
    pub(super) fn apply_unseen(&mut self, world: &mut World) {
        let (mut parts, .., scopes) = self.access.get_mut(world).expect(PRIVATE);
        let Self { batch, mover, .. } = self;
        if batch.len() * ROWS_FOR_A_LOOKUP < parts.iter().len() {
            batch.retain(|&entity| {
                parts.get_mut(entity).is_ok_and(|parts| !mover.apply_if_unseen(&scopes, parts))
            });
        } else if !batch.is_empty() {
            batch.clear();
            parts.iter_mut().for_each(|parts| {
                let (entity, has_asked) = (parts.0, parts.2.len() > 0);
                if has_asked && !mover.apply_if_unseen(&scopes, parts) {
                    batch.push(entity);
                }
            });
        }
    }
}

impl<M: StackMachine + Drive<C, BevyError>, C: Supplied> Mover<M, C> {
    #[inline(always)]
    fn apply_if_unseen(
        &mut self,
        scopes: &Scopes<M::Id>,
        (entity, stack, mut requests, mut top): QueryItem<Parts<M>>,
    ) -> bool {
        let Held::AtRest(stack) = &mut stack.into_inner().stack else { return false };
        let suits = |asker: &_| !scopes.are_on(entity) && self.is_unseen(asker, stack);
        let Some(next) = requests.bypass_change_detection().take_only_if(suits) else {
            return false;
        };
        self.cx.serve(entity);
        // Only `on_return` can fail, and no result is due.
        _ = stack.try_drive_top::<C, BevyError>(&mut self.cx, |_| next);
        top.bypass_change_detection().0 = stack.top().map(M::id_of);
        true
    }

    #[inline(always)]
    fn is_unseen(&self, asker: &Asker<M::Id>, stack: &M::Stack) -> bool {
        use TransitionKind::{Back, Interrupt, Pop, Push, Replace};

        let &Asker { id, index, kind, target, .. } = asker;
        let is_plain = matches!(kind, Push | Interrupt | Replace | Pop | Back);
        if index as usize + 1 != stack.depth() || !is_plain || self.far_reaching.contains(&id) {
            return false;
        }
        if self.schedules.are_unused() {
            return true;
        }
        let leaving = if matches!(kind, Push | Interrupt) { Hook::Pause } else { Hook::Exit };
        let arriving = match target {
            Some(target) => Some((target, Hook::Enter)),
            None => stack.iter().nth_back(1).map(|below| (M::id_of(below), Hook::Resume)),
        };
        self.schedules.find(id, leaving).is_none()
            && arriving.is_none_or(|(id, hook)| self.schedules.find(id, hook).is_none())
    }
}
