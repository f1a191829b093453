//! Moves one stack a step at a time, and does what each step calls for in the world.

use std::mem::replace;

use bevy_ecs::prelude::*;
use state_stack::{Drive, Progress};

use crate::component::{StateStack, TopId};
use crate::context::PluginContext;
use crate::current::{CurrentIds, Place, Stacks};
use crate::driver::machine::{Driver, Parts};
use crate::driver::rounds::{LONGEST_CHAIN, exit_orphans};
use crate::held::Held;
use crate::machine::StackMachine;
use crate::requests::Requests;
use crate::schedules::Hook;
use crate::scope::{scopes, waiting};
use crate::watch::StackMoved;
use crate::{gates, messages, nested};

/// One stack's requests, and those that follow from them.
pub(super) struct Turn<M: StackMachine> {
    place: Place,
    /// How many more requests it may apply. It is `None` before the first.
    allowance: Option<usize>,
    /// The last step, and the index of its state.
    step: Option<(Progress<M::Id>, usize)>,
    /// What that step still calls for.
    to_do: &'static [Chore],
    /// How often despawning has been taken up again, as after a panic.
    despawnings: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Chore {
    MakeRoomForScopes,
    Publish,
    AdoptWaitingEntities,
    SkipEarlierMessages,
    FollowNested,
    ApplyCommands,
    RunSchedule,
    DespawnScope,
    DropRequests,
}

fn chores_after<Id>(progress: &Progress<Id>) -> &'static [Chore] {
    use Chore::*;
    match progress {
        Progress::Entered(_) => &[
            MakeRoomForScopes,
            Publish,
            AdoptWaitingEntities,
            SkipEarlierMessages,
            ApplyCommands,
            RunSchedule,
            FollowNested,
        ],
        Progress::Resumed(_) => {
            &[Publish, SkipEarlierMessages, ApplyCommands, RunSchedule, FollowNested]
        }
        Progress::Paused(_) => &[Publish, FollowNested, ApplyCommands, RunSchedule],
        Progress::Exiting(_) => {
            &[Publish, FollowNested, ApplyCommands, RunSchedule, DespawnScope, DropRequests]
        }
        _ => &[Publish, ApplyCommands, FollowNested],
    }
}

fn hook_of<Id>(progress: Progress<Id>) -> Option<(Id, Hook)> {
    match progress {
        Progress::Entered(id) => Some((id, Hook::Enter)),
        Progress::Exiting(id) => Some((id, Hook::Exit)),
        Progress::Paused(id) => Some((id, Hook::Pause)),
        Progress::Resumed(id) => Some((id, Hook::Resume)),
        _ => None,
    }
}

impl<M: StackMachine> Turn<M> {
    pub fn of_entity(entity: Entity) -> Self {
        let to_do: &[_] = if M::HAS_NESTED { &[Chore::Publish, Chore::FollowNested] } else { &[] };
        Self { place: Place::on(entity), allowance: None, step: None, to_do, despawnings: 0 }
    }
}

/// The parts of a stack, wherever it lies. An orphan has only the first.
type Found<'w, M> = (Mut<'w, StateStack<M>>, Option<(Mut<'w, Requests<M>>, Mut<'w, TopId<M>>)>);

impl<M: StackMachine + Drive<C, BevyError>, C: PluginContext> Driver<M, C> {
    /// Goes on until no stack is in the middle of a turn, and no orphan waits for one.
    pub(super) fn finish_turns(&mut self, world: &mut World) {
        loop {
            if let Some((chore, rest)) = self.turns.last().and_then(|turn| turn.to_do.split_first())
            {
                self.do_chore(world, *chore, rest);
                continue;
            }
            self.begin_the_turn_of_an_orphan(world);
            if self.turns.is_empty() {
                return;
            }
            self.step(world);
        }
    }

    /// It cuts in, so that an enemy exits before the level that despawned it has gone.
    fn begin_the_turn_of_an_orphan(&mut self, world: &mut World) {
        let mut stacks = world.resource_mut::<Stacks<M>>();
        // Orphans exit one after another.
        let is_due = self.turns.last().is_none_or(|turn| turn.place.orphan.is_none());
        let Some((entity, stack)) = stacks.orphans.get_mut(self.orphans).filter(|_| is_due) else {
            return;
        };
        stack.stack.stepper(&mut self.spare).force_quit();
        let place = Place { entity: *entity, orphan: Some(self.orphans) };
        self.turns.retain(|turn| turn.place != Place::on(place.entity));
        self.turns.push(Turn { place, to_do: &[], ..Turn::of_entity(place.entity) });
        self.orphans += 1;
    }

    fn find<'w>(
        parts: &mut QueryState<Parts<M>>,
        world: &'w mut World,
        place: Place,
    ) -> Option<Found<'w, M>> {
        match place.orphan {
            Some(index) => Some((
                world.resource_mut::<Stacks<M>>().map_unchanged(|it| &mut it.orphans[index].1),
                None,
            )),
            None => parts
                .get_mut(world, place.entity)
                .ok()
                .map(|(_, stack, requests, top)| (stack, Some((requests, top)))),
        }
    }

    fn turn(&mut self) -> &mut Turn<M> {
        self.turns.last_mut().expect("only a turn has steps and chores")
    }

    /// Takes the next step of the last turn, or ends that.
    fn step(&mut self, world: &mut World) {
        let place = self.turn().place;
        if !self.is_moving_or_starts(world, place) {
            self.turns.pop();
            return;
        }
        // A panic in the user's code ends its transition, and what that has queued is still applied.
        (self.turn().step, self.turn().to_do) = (None, &[Chore::Publish, Chore::ApplyCommands]);
        let outcome = self.advance(world, place);
        let Some((stack, mut rest)) = Self::find(&mut self.parts, world, place) else { return };
        let index = stack.stack.current().unwrap_or_default();
        if let Some((_, top)) = &mut rest {
            top.bypass_change_detection().0 = stack.top().map(M::id_of);
        }
        let progress = match outcome {
            Ok(Some(progress)) => progress,
            Ok(None) => return,
            Err(error) => {
                return (move |_: &mut World| Err::<(), _>(error)).handle_error().apply(world);
            }
        };
        match (progress, &mut rest) {
            (Progress::Entered(_), Some((requests, _))) => requests.follow_entry(index),
            (Progress::Applied(transition), _) if self.is_watched => {
                self.moves.push(StackMoved { entity: place.entity, transition })
            }
            _ => {}
        }
        let has_schedule =
            hook_of(progress).is_some_and(|(id, hook)| self.schedules.find(id, hook).is_some());
        let is_followed = C::REACHES_THE_WORLD || M::HAS_NESTED || Some(place.entity) == self.app;
        let is_seen =
            has_schedule || is_followed || rest.is_none_or(|(requests, _)| requests.has_scopes);
        let to_do = match progress {
            _ if is_seen => chores_after(&progress),
            Progress::Exiting(_) => &[Chore::DropRequests],
            _ => &[],
        };
        let turn = self.turn();
        (turn.step, turn.to_do, turn.despawnings) = (Some((progress, index)), to_do, 0);
    }

    /// Starts the next request if no transition is under way. With none, the stack comes to rest.
    fn is_moving_or_starts(&mut self, world: &mut World, place: Place) -> bool {
        let Some((mut stack, rest)) = Self::find(&mut self.parts, world, place) else {
            return false;
        };
        if matches!(&stack.stack, Held::Moving(stepper) if stepper.is_moving()) {
            return true;
        }
        let Some((mut requests, _)) = rest else {
            stack.stack.rest(&mut self.spare);
            return false;
        };
        let turn = self.turns.last_mut().expect("only a turn has steps");
        let allowance = turn.allowance.get_or_insert(requests.len() + LONGEST_CHAIN);
        if *allowance == 0 && requests.len() > 0 {
            self.postponed.push(place.entity);
        } else if let Some(request) = requests.take_next(&stack) {
            (*allowance, stack.has_started, requests.is_posted) = (*allowance - 1, true, true);
            request.start(stack.stack.stepper(&mut self.spare));
            return true;
        } else {
            requests.end_turn();
        }
        stack.bypass_change_detection().stack.rest(&mut self.spare);
        if requests.has_scopes {
            let has_scopes = scopes::may_have_any::<M::Id>(world, place.entity);
            world
                .get_mut::<Requests<M>>(place.entity)
                .into_iter()
                .for_each(|mut it| it.has_scopes = has_scopes);
        }
        false
    }

    /// Runs the user's code of one step. If that gets the world, the stack is out of it meanwhile.
    fn advance(&mut self, world: &mut World, place: Place) -> Result<Option<Progress<M::Id>>> {
        let Some((mut stack, rest)) = Self::find(&mut self.parts, world, place) else {
            return Ok(None);
        };
        if !C::REACHES_THE_WORLD {
            return stack.stack.stepper(&mut self.spare).advance(&mut self.cx);
        }
        let mut stack_out = StateStack {
            stack: replace(&mut stack.stack, Held::AtRest(M::empty_stack())),
            has_started: true,
        };
        rest.into_iter().for_each(|(_, mut top)| top.0 = None);
        if self.current.get() != Some(place) {
            self.current.set(Some(place));
            world.resource_mut::<CurrentIds<M::Id>>().ids.read(Some(&stack_out));
        }
        let stepper = stack_out.stack.stepper(&mut self.spare);
        let outcome = self
            .cx
            .with_world(world, place.entity, gates::close::<M::Id>, |cx| stepper.advance(cx));
        // That code may have despawned the entity, which has made an orphan of the empty stack.
        if let Some((mut stack, _)) =
            self.current.get().and_then(|now| Self::find(&mut self.parts, world, now))
        {
            stack.stack = stack_out.stack;
        }
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn do_chore(&mut self, world: &mut World, chore: Chore, rest: &'static [Chore]) {
        let turn = self.turn();
        let (Place { entity, .. }, place, step) = (turn.place, turn.place, turn.step);
        let index = step.map_or(0, |(_, index)| index);
        turn.despawnings += usize::from(chore == Chore::DespawnScope);
        // Any other chore that panics is over. The rest of a scope must still be despawned.
        if chore != Chore::DespawnScope || turn.despawnings > LONGEST_CHAIN {
            turn.to_do = rest;
        }
        match chore {
            Chore::MakeRoomForScopes => scopes::make_room::<M::Id>(world, entity, index),
            Chore::Publish => {
                // An earlier chore or the step may have despawned the entity.
                let is_orphaned = self
                    .current
                    .get()
                    .is_some_and(|now| now.entity == entity && now.orphan >= Some(self.orphans));
                self.publish(world, if is_orphaned { self.current.get() } else { Some(place) });
            }
            Chore::AdoptWaitingEntities => waiting::adopt::<M::Id>(world),
            Chore::SkipEarlierMessages if Some(entity) == self.app => {
                messages::skip_earlier::<M>(world, index)
            }
            Chore::FollowNested if M::HAS_NESTED => nested::follow::<M>(world, step),
            Chore::ApplyCommands if C::REACHES_THE_WORLD => {
                let is_answer = matches!(step, Some((Progress::Answered(_), _)));
                let mark = |world: &mut World, is_answering| {
                    world
                        .get_mut::<Requests<M>>(entity)
                        .into_iter()
                        .for_each(|mut it| it.is_answering = is_answering);
                };
                mark(world, is_answer);
                self.cx.apply_commands(world);
                mark(world, false);
            }
            Chore::RunSchedule => {
                let hook = step.and_then(|(progress, _)| hook_of(progress));
                if let Some(schedule) = hook.and_then(|(id, hook)| self.schedules.find(id, hook)) {
                    self.schedules.run(schedule, world);
                    exit_orphans(world);
                }
            }
            Chore::DespawnScope => {
                scopes::despawn_at::<M::Id>(world, entity, index);
                self.turn().to_do = rest;
            }
            Chore::DropRequests if place.orphan.is_none() => {
                world
                    .get_mut::<Requests<M>>(entity)
                    .into_iter()
                    .for_each(|mut it| it.follow_exit(entity, index));
            }
            _ => {}
        }
    }
}
