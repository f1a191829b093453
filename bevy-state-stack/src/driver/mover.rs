//! Moves one stack where it lies, until a step has something to do in the world.

use bevy_ecs::prelude::*;
use log::warn;
use state_stack::{Drive, Progress, Stepper};

use super::rounds::LONGEST_CHAIN;
use super::unseen::is_far_reaching;
use crate::component::StateStack;
use crate::context::Supplied;
use crate::current::{Orphan, Place};
use crate::machine::StackMachine;
use crate::requests::Requests;
use crate::schedules::{Hook, HookSchedules};
use crate::watch::StackMoved;

/// One stack's turn: its requests, and those that follow from them.
pub(super) struct Turn<M: StackMachine> {
    pub(super) entity: Entity,
    pub(super) place: Place,
    /// How many more requests it may apply. It is `None` before the first.
    allowance: Option<usize>,
    /// The step whose errand ran last.
    last: Option<Progress<M::Id>>,
}

impl<M: StackMachine> Turn<M> {
    #[inline]
    pub(super) fn of_entity(entity: Entity) -> Self {
        Self { entity, place: Place::On(entity), allowance: None, last: None }
    }
}

/// What a step leaves to be done in the world.
#[derive(Default)]
pub(super) struct Errand {
    /// From [`HookSchedules::find`].
    pub(super) schedule: Option<usize>,
    /// The index of the state that is exiting.
    pub(super) exiting: Option<usize>,
    /// The index of a state that has entered beneath an interrupt.
    pub(super) inserted: Option<usize>,
    pub(super) error: Option<BevyError>,
}

pub(super) struct Mover<M: StackMachine, C> {
    pub(super) cx: C,
    pub(super) schedules: HookSchedules<M::Id>,
    /// Whether anyone reads `moves`.
    pub(super) is_watched: bool,
    pub(super) moves: Vec<StackMoved<M>>,
    pub(super) far_reaching: Vec<M::Id>,
    spare: Option<M::SentStepper>,
}

impl<M: StackMachine + Drive<C, BevyError>, C: Supplied> Mover<M, C> {
    pub(super) fn new(schedules: HookSchedules<M::Id>) -> Self {
        let far_reaching = M::GRAPH.states().filter(is_far_reaching).map(|it| it.id()).collect();
        Self {
            cx: C::new(),
            schedules,
            is_watched: false,
            moves: Vec::new(),
            far_reaching,
            spare: None,
        }
    }

    pub(super) fn turn_of_orphan(&mut self, index: usize, orphan: &mut Orphan<M>) -> Turn<M> {
        orphan.stack.stack.stepper(&mut self.spare).force_quit();
        Turn { place: Place::Orphan(index), ..Turn::of_entity(orphan.entity) }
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
        if let (Some(Progress::Exiting(_)), Some(index)) = (turn.last.take(), stack.stack.current())
        {
            requests.drop_leaving(turn.entity, index);
            requests.shift(index, -1);
        }
        loop {
            let stepper = stack.stack.stepper(&mut self.spare);
            if let Some(errand) = self.advance(turn, stepper, requests, has_scopes) {
                return Some(errand);
            }
            let allowance = turn.allowance.get_or_insert(requests.len() + LONGEST_CHAIN);
            if *allowance == 0 {
                requests.break_chain(turn.entity, stack, LONGEST_CHAIN);
            }
            let Some(request) = requests.pop() else {
                stack.stack.rest(&mut self.spare);
                return None;
            };
            request.start(stack.stack.stepper(&mut self.spare));
            *allowance -= 1;
            stack.has_started = true;
        }
    }

    /// Goes on until a step has an errand, or the transition is over.
    #[inline]
    fn advance(
        &mut self,
        turn: &mut Turn<M>,
        stepper: &mut Stepper<M>,
        requests: &mut Requests<M>,
        has_scopes: bool,
    ) -> Option<Errand> {
        let entity = turn.entity;
        while stepper.is_moving() {
            let progress = match stepper.advance(&mut self.cx) {
                Ok(Some(progress)) => progress,
                Ok(None) => break,
                Err(error) => return Some(Errand { error: Some(error), ..Errand::default() }),
            };
            let (mut exiting, mut inserted, index) = (None, None, stepper.index());
            let schedule = match progress {
                Progress::Paused(id) => self.schedules.find(id, Hook::Pause),
                Progress::Resumed(id) => self.schedules.find(id, Hook::Resume),
                Progress::Entered(id) => {
                    if index + 1 == stepper.depth() {
                        requests.drop_covered(entity, id);
                    } else {
                        requests.shift(*inserted.insert(index), 1);
                    }
                    self.schedules.find(id, Hook::Enter)
                }
                Progress::Exiting(id) => {
                    requests.drop_leaving(entity, *exiting.insert(index));
                    self.schedules.find(id, Hook::Exit)
                }
                Progress::Applied(transition) if self.is_watched => {
                    self.moves.push(StackMoved { entity, transition });
                    None
                }
                _ => None,
            };
            if schedule.is_some() || has_scopes || self.cx.commands().is_some() {
                turn.last = Some(progress);
                return Some(Errand { schedule, exiting, inserted, error: None });
            }
            exiting.into_iter().for_each(|index| requests.shift(index, -1));
        }
        self.cx.commands().map(|_| Errand::default())
    }

    /// Ends the turn of a stack that lost its entity during an errand.
    #[cold]
    pub(super) fn abandon(&mut self, turn: Turn<M>, orphan: &mut Orphan<M>) {
        let stepper = orphan.stack.stack.stepper(&mut self.spare);
        // Despawning on entering a last state is no mistake: only the report is left to make.
        if let Some(Progress::Entered(_)) = turn.last
            && let Ok(Some(Progress::Applied(transition))) = stepper.advance(&mut self.cx)
        {
            self.moves.push(StackMoved { entity: turn.entity, transition });
        }
        // Nor is it one in the system that gets a result.
        if stepper.is_moving() && !matches!(turn.last, Some(Progress::Answered(_))) {
            let Orphan { entity, stack, .. } = orphan;
            warn!(
                "{entity} lost its stack in the middle of a transition, at `{stack}`: the rest of that is skipped"
            );
        }
    }
}
