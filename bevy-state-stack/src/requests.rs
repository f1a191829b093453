//! Transitions that have been asked for, and wait on their entity.

use std::collections::VecDeque;
use std::mem::replace;
use std::panic::Location;

use bevy_ecs::prelude::*;
use log::warn;
use state_stack::{AnyNext, Next, State, Stepper, TransitionKind};

use crate::component::StateStack;
use crate::inbox::Inbox;
use crate::machine::StackMachine;

pub(crate) type Caller = &'static Location<'static>;

/// Starts a transition of the host, when its turn comes. No other is under way then.
pub(crate) type Plan<M> = Box<dyn FnOnce(&mut Stepper<M>) + Send + Sync>;

pub(crate) enum Request<M: StackMachine> {
    State { asker: Asker<M::Id>, next: M::SentNext },
    Host { plan: Plan<M>, caller: Caller, is_load: bool },
}

/// The state that asked for a transition.
#[derive(Clone, Copy)]
pub(crate) struct Asker<Id> {
    pub(crate) id: Id,
    pub(crate) index: u32,
    pub(crate) was_top: bool,
    pub(crate) kind: TransitionKind,
    pub(crate) target: Option<Id>,
    pub(crate) caller: Caller,
}

impl<Id: std::fmt::Display> Asker<Id> {
    #[cold]
    pub(crate) fn warn_dropped(&self, entity: Entity, reason: std::fmt::Arguments) {
        let Self { id, kind, caller, .. } = self;
        warn!("the `{kind}` that `{id}` asked for at {caller} is dropped: {reason} ({entity})");
    }
}

impl<M: StackMachine> Request<M> {
    #[inline]
    pub(crate) fn start(self, stepper: &mut Stepper<M>) {
        match self {
            // The request of a state that left was dropped then, with a warning.
            Self::State { asker, next } => _ = stepper.queue(asker.index as usize, next),
            Self::Host { plan, .. } => plan(stepper),
        }
    }

    fn asker(&self) -> Option<&Asker<M::Id>> {
        match self {
            Self::State { asker, .. } => Some(asker),
            Self::Host { .. } => None,
        }
    }
}

/// Oldest first. It is apart from the stack so that a system that asks for nothing never loads it.
#[derive(Component)]
pub struct Requests<M: StackMachine> {
    first: Option<Request<M>>,
    /// Few entities ever need this, and its size is paid for each.
    rest: Option<Box<Later<M>>>,
}

type Later<M> = VecDeque<Request<M>>;

impl<M: StackMachine> Default for Requests<M> {
    fn default() -> Self {
        Self { first: None, rest: None }
    }
}

impl<M: StackMachine> Requests<M> {
    fn iter(&self) -> impl Iterator<Item = &Request<M>> {
        self.first.iter().chain(self.rest.as_deref().into_iter().flatten())
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.rest.as_ref().map_or(0, |rest| rest.len())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Request<M>> {
        let second = self.rest.as_mut().and_then(|rest| rest.pop_front());
        replace(&mut self.first, second)
    }

    /// Returns whether it is the only one, in which case the [`Inbox`] must hear of the entity.
    #[must_use]
    pub(crate) fn add(&mut self, request: Request<M>) -> bool {
        let is_first = self.first.is_none();
        if is_first {
            self.first = Some(request);
        } else {
            self.rest.get_or_insert_default().push_back(request);
        }
        is_first
    }

    pub(crate) fn of_state(&self, index: usize) -> Option<&Asker<M::Id>> {
        self.iter().filter_map(Request::asker).find(|asker| asker.index as usize == index)
    }

    /// Whether a save waits to be entered.
    pub(crate) fn is_loading(&self) -> bool {
        matches!(self.first, Some(Request::Host { is_load: true, .. }))
    }

    /// A state that asked while on top must not close what it has never seen.
    #[inline]
    pub(crate) fn drop_covered(&mut self, entity: Entity, by: M::Id) {
        if self.first.is_some() {
            self.drop_stale(entity, |it| it.was_top, format_args!("`{by}` has covered it since"));
        }
    }

    #[inline]
    pub(crate) fn drop_leaving(&mut self, entity: Entity, index: usize) {
        if self.first.is_some() {
            self.drop_stale(
                entity,
                |it| it.index as usize == index,
                format_args!("it has left since"),
            );
        }
    }

    /// Follows the states from `index` up, as one enters or leaves beneath them.
    #[inline]
    pub(crate) fn shift(&mut self, index: usize, by: i32) {
        for request in self.first.iter_mut().chain(self.rest.as_deref_mut().into_iter().flatten()) {
            if let Request::State { asker, .. } = request
                && asker.index as usize >= index
            {
                asker.index = asker.index.wrapping_add_signed(by);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn drop_stale(
        &mut self,
        entity: Entity,
        is_stale: impl Fn(&Asker<M::Id>) -> bool,
        reason: std::fmt::Arguments,
    ) {
        for _ in 0..self.len() {
            let Some(request) = self.pop() else { break };
            match request.asker().filter(|asker| is_stale(asker)) {
                Some(asker) => asker.warn_dropped(entity, reason),
                None => _ = self.add(request),
            }
        }
    }

    /// Drops whatever would lengthen a chain that has reached its limit.
    #[cold]
    pub(crate) fn break_chain(&mut self, entity: Entity, stack: &StateStack<M>, limit: usize) {
        if let Some(next) = self.describe_next() {
            warn!("an endless chain is cut at `{stack}` after {limit} requests ({entity}){next}");
            self.clear();
        }
    }

    /// The end of a warning.
    pub(crate) fn describe_next(&self) -> Option<String> {
        Some(match self.first.as_ref()? {
            Request::State { asker: Asker { id, kind, caller, .. }, .. } => {
                format!("; next is the `{kind}` that `{id}` asked for at {caller}")
            }
            Request::Host { caller, .. } => format!("; next is the command at {caller}"),
        })
    }

    /// Takes the request of a state, if it is the only one and `suits`.
    #[inline(always)]
    pub(crate) fn take_only_if(
        &mut self,
        suits: impl FnOnce(&Asker<M::Id>) -> bool,
    ) -> Option<AnyNext<M>> {
        if self.len() != 1 || !suits(self.first.as_ref()?.asker()?) {
            return None;
        }
        let Request::State { next, .. } = self.first.take()? else { return None };
        Some(next.into())
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Files the request of the highest `S`, unless that has one waiting.
    ///
    /// Inlined, it would take registers from the loop over entities, of which most ask for nothing.
    #[inline(never)]
    pub(crate) fn ask<S: State<M>>(
        requests: Option<&mut Self>,
        (entity, stack): (Entity, &StateStack<M>),
        next: Next<S, M>,
        inbox: &Inbox<M>,
        caller: Caller,
    ) {
        let (id, kind, target) = (M::id_for::<S>(), next.kind(), next.target());
        let Some(index) = stack.index_of(id).filter(|_| kind != TransitionKind::Stay) else {
            return;
        };
        let was_top = index + 1 == stack.depth();
        let asker = Asker { id, index: index as u32, was_top, kind, target, caller };
        let next = AnyNext::from(next).into();
        match requests {
            Some(Self { first: first @ None, .. }) => {
                *first = Some(Request::State { asker, next });
                inbox.post(entity);
            }
            requests => Self::ask_again(requests, entity, asker, next),
        }
    }

    #[cold]
    fn ask_again(
        requests: Option<&mut Self>,
        entity: Entity,
        asker: Asker<M::Id>,
        next: M::SentNext,
    ) {
        let Some(requests) = requests else {
            return asker.warn_dropped(entity, format_args!("its stack was despawned or removed"));
        };
        if let Some(Asker { kind, caller, .. }) = requests.of_state(asker.index as usize) {
            asker.warn_dropped(entity, format_args!("it has asked for a `{kind}` at {caller}"));
        } else {
            _ = requests.add(Request::State { asker, next });
        }
    }
}
