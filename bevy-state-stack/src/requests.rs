//! Transitions that have been asked for, and wait on their entity.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt::Display;
use std::mem::replace;
use std::panic::Location;

use bevy_ecs::prelude::*;
use state_stack::__host::{has_no_data, open_question};
use state_stack::TransitionKind::{
    self, Back, Interrupt, Pop, PopWith, Push, Quit, Replace, Reset, Uncover,
};
use state_stack::{AnyNext, Machine, Stack, StateInfo, Stepper};

use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::mistakes::mistake;

pub(crate) type Caller = &'static Location<'static>;

/// Starts a transition of the host, when its turn comes. No other is under way then.
pub(crate) type HostMove<M> = Box<dyn FnOnce(&mut Stepper<M>) + Send + Sync>;

pub(crate) enum Request<M: StackMachine> {
    State { asker: Asker<M::Id>, next: M::SentNext },
    Host { start: HostMove<M>, caller: Caller, is_load: bool },
}

/// The state that asked for a transition.
#[derive(Clone, Copy)]
pub(crate) struct Asker<Id> {
    pub id: Id,
    pub index: u32,
    /// How many states from the bottom up were there already when it asked.
    pub known: u32,
    pub kind: TransitionKind,
    pub target: Option<Id>,
    pub caller: Caller,
    /// The [`Inbox::moment`] at which it asked.
    pub moment: u32,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    /// From the system that got a result. It goes first, as if `on_return` had returned it.
    Answer,
    New,
    Waiting,
}

impl<Id: Copy + Ord + Display + 'static> Asker<Id> {
    /// Either the two cannot differ, or a system has run again before its first was applied.
    fn repeats<M: Machine<Id = Id>>(&self, earlier: &Self) -> bool {
        let what = |it: &Self| (it.index, it.kind, it.target);
        let is_later = earlier.standing == Standing::Waiting || earlier.moment != self.moment;
        let has_paths = M::GRAPH.state(self.id).is_some_and(|it| it.paths().next().is_some());
        let is_bare = matches!(self.kind, Push | Interrupt | Replace | Reset)
            && !has_paths
            && self.target.and_then(|id| M::GRAPH.state(id)).is_some_and(has_no_data);
        what(self) == what(earlier) && (is_bare || (is_later && self.caller == earlier.caller))
    }

    #[cold]
    fn tell_dropped(&self, entity: Entity) {
        let Self { id, kind, caller, .. } = self;
        mistake!(
            "the `{kind}` that `{id}` asked for at {caller} is dropped: it has left since ({entity})"
        );
    }
}

impl<M: StackMachine> Request<M> {
    #[inline]
    pub fn start(self, stepper: &mut Stepper<M>) {
        match self {
            // The request of a state that left was dropped then.
            Self::State { asker, next } => _ = stepper.queue(asker.index as usize, next),
            Self::Host { start, .. } => start(stepper),
        }
    }

    fn asker(&self) -> Option<&Asker<M::Id>> {
        if let Self::State { asker, .. } = self { Some(asker) } else { None }
    }
}

/// Oldest first. It is apart from the stack so that a system that asks for nothing never loads it.
#[derive(Component)]
pub struct Requests<M: StackMachine> {
    first: Option<Request<M>>,
    /// Few entities ever need this, and its size is paid for each.
    rest: Option<Box<Later<M>>>,
    /// Whether the entity is in the [`Inbox`], or has its turn.
    pub(crate) is_posted: bool,
    /// Whether entities may be scoped to this stack, so that each step has work in the world.
    pub(crate) has_scopes: bool,
    /// Whether the system that gets a result is running.
    pub(crate) is_answering: bool,
}

type Later<M> = VecDeque<Request<M>>;

impl<M: StackMachine> Default for Requests<M> {
    fn default() -> Self {
        Self { first: None, rest: None, is_posted: false, has_scopes: false, is_answering: false }
    }
}

impl<M: StackMachine> Requests<M> {
    fn iter(&self) -> impl Iterator<Item = &Request<M>> {
        self.first.iter().chain(self.rest.as_deref().into_iter().flatten())
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Request<M>> {
        self.first.iter_mut().chain(self.rest.as_deref_mut().into_iter().flatten())
    }

    fn askers_mut(&mut self) -> impl Iterator<Item = &mut Asker<M::Id>> {
        self.iter_mut()
            .filter_map(|it| if let Request::State { asker, .. } = it { Some(asker) } else { None })
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.rest.as_ref().map_or(0, |rest| rest.len())
    }

    fn remove(&mut self, position: usize) -> Option<Request<M>> {
        let later = self.rest.as_mut().and_then(|rest| rest.remove(position.saturating_sub(1)));
        if position == 0 { replace(&mut self.first, later) } else { later }
    }

    /// Returns whether the [`Inbox`] must hear of the entity.
    #[must_use]
    pub(crate) fn add(&mut self, request: Request<M>) -> bool {
        match &mut self.first {
            first @ None => *first = Some(request),
            Some(_) => self.rest.get_or_insert_default().push_back(request),
        }
        !replace(&mut self.is_posted, true)
    }

    /// Files the request of a state, unless it repeats one that waits.
    #[inline(always)]
    pub(crate) fn ask(
        &mut self,
        entity: Entity,
        asker: Asker<M::Id>,
        next: AnyNext<M>,
        inbox: &Inbox<M>,
    ) {
        if self.first.is_none() && !self.is_posted {
            (self.first, self.is_posted) =
                (Some(Request::State { asker, next: next.into() }), true);
            inbox.post(entity);
        } else {
            self.ask_among_others(entity, asker, next, inbox);
        }
    }

    #[cold]
    fn ask_among_others(
        &mut self,
        entity: Entity,
        mut asker: Asker<M::Id>,
        next: AnyNext<M>,
        inbox: &Inbox<M>,
    ) {
        if self.is_answering {
            asker.standing = Standing::Answer;
        }
        for request in self.iter_mut() {
            if let Request::State { asker: earlier, next: outdated } = request
                && asker.repeats::<M>(earlier)
            {
                // Had the first not waited, this one would have taken its place.
                *outdated = next.into();
                if asker.standing == Standing::Answer {
                    earlier.standing = Standing::Answer;
                }
                return;
            }
        }
        if self.add(Request::State { asker, next: next.into() }) {
            inbox.post(entity);
        }
    }

    pub(crate) fn has_any_of(&self, index: usize) -> bool {
        self.iter().filter_map(Request::asker).any(|asker| asker.index as usize == index)
    }

    /// Whether a save waits to be entered.
    pub(crate) fn is_loading(&self) -> bool {
        matches!(self.first, Some(Request::Host { is_load: true, .. }))
    }

    /// Takes the request whose turn it is. The host's keep their places in the line. Between them,
    /// a request goes before those that would remove its state.
    pub(crate) fn take_next(&mut self, stack: &Stack<M>) -> Option<Request<M>> {
        let of_states = || self.iter().map_while(Request::asker).enumerate();
        // A guard would refuse it while its question is open.
        let is_under_a_question = |it: &Asker<_>| {
            it.kind != Interrupt && open_question(stack).is_some_and(|at| (it.index as usize) < at)
        };
        let ready = of_states()
            .filter(|(_, it)| !is_under_a_question(it) && !would_close_a_newer_state(it, stack));
        let rank = |it: &Asker<_>| {
            (
                it.standing != Standing::Answer,
                Reverse(it.index),
                !matches!(it.kind, Push | Interrupt),
            )
        };
        let position =
            ready.min_by_key(|(_, asker)| rank(asker)).map_or(of_states().count(), |it| it.0);
        self.remove(position)
    }

    /// Takes the request of a state, if it is the only one and `suits`. That is all of the stack's turn.
    #[inline(always)]
    pub(crate) fn take_only_if(
        &mut self,
        suits: impl FnOnce(&Asker<M::Id>) -> bool,
    ) -> Option<(Asker<M::Id>, AnyNext<M>)> {
        if self.len() != 1 || self.has_scopes || !suits(self.first.as_ref()?.asker()?) {
            return None;
        }
        let Request::State { asker, next } = self.first.take()? else { return None };
        self.is_posted = false;
        Some((asker, next.into()))
    }

    /// Whatever is left waits for a state to close.
    pub(crate) fn end_turn(&mut self) {
        self.is_posted = false;
        self.askers_mut().for_each(|asker| asker.standing = Standing::Waiting);
    }

    pub(crate) fn follow_entry(&mut self, index: usize) {
        for asker in self.askers_mut() {
            if asker.index as usize >= index {
                (asker.index, asker.known) = (asker.index + 1, asker.known + 1);
            } else {
                asker.known = asker.known.min(index as u32);
            }
        }
    }

    /// A state that wanted only to close has what it asked for. A request that had to wait is
    /// outdated by what has happened since, as a death is by giving up in the pause menu.
    pub(crate) fn follow_exit(&mut self, entity: Entity, index: usize) {
        let is_its =
            |request: &Request<M>| request.asker().is_some_and(|it| it.index as usize == index);
        while let Some(position) = { self.iter().position(is_its) } {
            let asker = self.remove(position).and_then(|request| request.asker().copied());
            let is_lost =
                |it: &Asker<_>| it.standing != Standing::Waiting && !matches!(it.kind, Pop | Back);
            if let Some(asker) = asker.filter(is_lost) {
                asker.tell_dropped(entity);
            }
        }
        for asker in self.askers_mut() {
            asker.index -= u32::from(asker.index as usize > index);
            asker.known -= u32::from(asker.known as usize > index);
        }
    }

    /// The end of a warning.
    pub(crate) fn describe_next(&self) -> Option<String> {
        Some(match self.first.as_ref()? {
            Request::State { asker: Asker { id, kind, caller, .. }, .. } => {
                format!("next is the `{kind}` that `{id}` asked for at {caller}")
            }
            Request::Host { caller, .. } => format!("next is the command at {caller}"),
        })
    }

    pub(crate) fn clear(&mut self) {
        (self.first, self.rest, self.is_posted) = (None, None, false);
    }
}

/// An interrupt stays through most transitions beneath it, with what it has pushed.
fn would_close_a_newer_state<M: StackMachine>(asker: &Asker<M::Id>, stack: &Stack<M>) -> bool {
    let mut newer = stack
        .iter()
        .skip(asker.known as usize)
        .filter_map(|it| M::GRAPH.state(M::id_of(it)))
        .peekable();
    let Some(lowest) = newer.peek() else { return false };
    let empties_the_stack = asker.index == 0 && matches!(asker.kind, Pop | PopWith | Back);
    let may_leave = |it: StateInfo<M::Id>| it.is_transient() || it.over().is_some();
    !lowest.is_interrupt()
        || empties_the_stack
        || matches!(asker.kind, Uncover | Quit)
        || newer.any(may_leave)
}
