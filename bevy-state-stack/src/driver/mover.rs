//! Moves one stack where it lies, until a step has something to do in the world.

use std::mem::take;

use bevy_ecs::prelude::*;
use log::warn;
use state_stack::{Drive, Progress, Stepper, TransitionKind};

use super::rounds::LONGEST_CHAIN;
use crate::component::StateStack;
use crate::context::Supplied;
use crate::current::{Orphan, Place};
use crate::machine::StackMachine;
use crate::requests::{Asker, Requests};
use crate::schedules::{Hook, HookSchedules};
use crate::watch::StackMoved;

/// One stack's turn: its requests, and those that follow from them.
pub(super) struct Turn<M: StackMachine> {
    pub(super) entity: Entity,
    pub(super) place: Place,
    stepper: Option<Stepper<M>>,
    /// How many more requests it may apply. It is `None` before the first.
    allowance: Option<usize>,
    /// The step whose errand ran last.
    last: Option<Progress<M::Id>>,
    /// The first exit has had its schedule already.
    skips_exit: bool,
}

impl<M: StackMachine> Turn<M> {
    #[inline]
    pub(super) fn of_entity(entity: Entity) -> Self {
        let place = Place::On(entity);
        Self { entity, place, stepper: None, allowance: None, last: None, skips_exit: false }
    }

    pub(super) fn of_orphan(index: usize, orphan: &Orphan<M>) -> Self {
        Self {
            place: Place::Orphan(index),
            stepper: Stepper::quit(&orphan.stack.stack),
            skips_exit: orphan.top_has_exited,
            ..Self::of_entity(orphan.entity)
        }
    }
}

/// What a step leaves to be done in the world.
#[derive(Default)]
pub(super) struct Errand {
    /// From [`HookSchedules::find`].
    pub(super) schedule: Option<usize>,
    /// The index of the state that is exiting.
    pub(super) exiting: Option<usize>,
    pub(super) error: Option<BevyError>,
}

pub(super) struct Mover<M: StackMachine, C> {
    pub(super) cx: C,
    pub(super) schedules: HookSchedules<M::Id>,
    /// Whether anyone reads `moves`.
    pub(super) is_watched: bool,
    pub(super) moves: Vec<StackMoved<M>>,
    /// The states whose plain-looking transitions may go on, along a path or with a result.
    far_reaching: Vec<M::Id>,
}

impl<M: StackMachine + Drive<C, BevyError>, C: Supplied> Mover<M, C> {
    pub(super) fn new(schedules: HookSchedules<M::Id>) -> Self {
        let far = M::GRAPH.states().filter(|it| it.has_cancel() || it.paths().next().is_some());
        let far_reaching = far.map(|state| state.id()).collect();
        Self { cx: C::new(), schedules, is_watched: false, moves: Vec::new(), far_reaching }
    }

    /// Goes on until a step has an errand, or the turn is over.
    #[inline]
    pub(super) fn proceed(
        &mut self,
        turn: &mut Turn<M>,
        stack: &mut StateStack<M>,
        requests: &mut Requests<M>,
        has_scopes: bool,
    ) -> Option<Errand> {
        self.cx.serve(turn.entity);
        if let Some(Progress::Exiting(_)) = turn.last.take() {
            requests.drop_leaving(turn.entity, stack.depth() - 1);
        }
        loop {
            if let Some(errand) = self.advance(turn, &mut stack.stack, requests, has_scopes) {
                return Some(errand);
            }
            let allowance = turn.allowance.get_or_insert(requests.len() + LONGEST_CHAIN);
            if *allowance == 0 {
                requests.break_chain(turn.entity, stack, LONGEST_CHAIN);
            }
            turn.stepper = requests.pop()?.plan(&stack.stack);
            *allowance -= 1;
            stack.has_started = true;
        }
    }

    /// Goes on until a step has an errand, or the transition is over.
    #[inline]
    fn advance(
        &mut self,
        turn: &mut Turn<M>,
        stack: &mut M::Stack,
        requests: &mut Requests<M>,
        has_scopes: bool,
    ) -> Option<Errand> {
        let (entity, stepper) = (turn.entity, turn.stepper.as_mut()?);
        loop {
            let progress = match stepper.advance(stack, &mut self.cx) {
                Ok(Some(progress)) => progress,
                Ok(None) => return self.cx.commands().map(|_| Errand::default()),
                Err(error) => return Some(Errand { error: Some(error), ..Errand::default() }),
            };
            let mut exiting = None;
            let schedule = match progress {
                Progress::Paused(id) => self.schedules.find(id, Hook::Pause),
                Progress::Resumed(id) => self.schedules.find(id, Hook::Resume),
                Progress::Entered(id) => {
                    requests.drop_covered(entity, id);
                    self.schedules.find(id, Hook::Enter)
                }
                Progress::Exiting(id) => {
                    requests.drop_leaving(entity, *exiting.insert(stack.depth() - 1));
                    let is_skipped = take(&mut turn.skips_exit);
                    self.schedules.find(id, Hook::Exit).filter(|_| !is_skipped)
                }
                Progress::Applied(transition) if self.is_watched => {
                    self.moves.push(StackMoved { entity, transition });
                    None
                }
                _ => None,
            };
            if schedule.is_some() || has_scopes || self.cx.commands().is_some() {
                turn.last = Some(progress);
                return Some(Errand { schedule, exiting, error: None });
            }
        }
    }

    /// Applies an entity's only request whole, if none of its steps would have an errand. That is
    /// several times faster than stepping. Returns whether it did.
    #[inline(always)]
    pub(super) fn apply_unseen(
        &mut self,
        entity: Entity,
        stack: &mut M::Stack,
        requests: &mut Requests<M>,
    ) -> bool {
        let Some((index, next)) = requests.take_only_if(|asker| self.is_unseen(asker, stack))
        else {
            return false;
        };
        self.cx.serve(entity);
        // Only `on_return` can fail, and no result is due.
        _ = next.apply::<C, BevyError>(stack, index, &mut self.cx);
        true
    }

    #[inline(always)]
    fn is_unseen(&self, asker: &Asker<M::Id>, stack: &M::Stack) -> bool {
        use TransitionKind::{Back, Interrupt, Pop, Push, Replace};

        let &Asker { id, kind, target, was_top, .. } = asker;
        let is_plain = matches!(kind, Push | Interrupt | Replace | Pop | Back);
        if !was_top || !is_plain || self.far_reaching.contains(&id) {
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

    /// Ends the turn of a stack that lost its entity during an errand.
    #[cold]
    pub(super) fn abandon(&mut self, turn: Turn<M>, orphan: &mut Orphan<M>) {
        orphan.top_has_exited = matches!(turn.last, Some(Progress::Exiting(_)));
        // Despawning on entering a last state is no mistake: only the report is left to make.
        if let (Some(Progress::Entered(_)), Some(mut stepper)) = (turn.last, turn.stepper) {
            let mut advance = || stepper.advance(&mut orphan.stack.stack, &mut self.cx);
            if let Ok(Some(Progress::Applied(transition))) = advance() {
                self.moves.push(StackMoved { entity: turn.entity, transition });
            }
            if matches!(advance(), Ok(None)) {
                return;
            }
        }
        // Nor is it one in the system that gets a result.
        if !matches!(turn.last, Some(Progress::Answered(_))) {
            let Orphan { entity, stack, .. } = orphan;
            warn!(
                "{entity} lost its stack in the middle of a transition, at `{stack}`: the rest of that is skipped"
            );
        }
    }
}
