//! The smallest moves, of which every transition is made. Each concerns the top state alone.

#[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
use crate::engine::listen;
use crate::machine::{Machine, Stack, Storage};
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::step::Step;
use crate::transition::{Transition, TransitionKind as Kind};

/// Runs a hook on the top state. As a macro, it costs nothing in a debug build with no hooks.
macro_rules! hook {
    ($hook:ident, $stack:ident, $cx:ident) => {
        if M::HAS_HOOKS && !$stack.slots.is_empty() {
            if M::HOOKS_TAKE_BELOW {
                if let (Some(top), below) = $stack.slots.split_top() {
                    M::$hook(top, $cx, below);
                }
            } else if let Some(top) = $stack.slots.top_slot() {
                M::$hook(top, $cx, &mut []);
            }
        }
    };
}
pub(super) use hook;

/// Whether `state-stack-test` wants to hear of transitions.
#[inline(always)]
pub(super) fn is_tested() -> bool {
    #[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
    return listen::is_listening();
    #[cfg(not(all(feature = "__listen", target_has_atomic = "ptr")))]
    false
}

/// What the observer hears of a transition, apart from where it led.
#[derive(Clone, Copy)]
pub(crate) struct Cause<Id> {
    pub(crate) kind: Kind,
    pub(crate) from: Option<Id>,
    pub(crate) by_host: bool,
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Takes off the top state, whose exit hook has run.
    #[inline(always)]
    pub(super) fn remove<C: ?Sized>(&mut self, cx: &mut C, kind: Kind)
    where
        M: Hooks<C>,
    {
        if !M::RETIRES {
            self.slots.pop();
        } else if let Some(state) = self.slots.take() {
            M::retire(cx, state, kind);
        }
    }

    /// Hands a result to the top state, and returns that state's transition.
    #[inline(always)]
    pub(crate) fn deliver<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        result: M::StepPayload,
    ) -> Result<Step<M>, E>
    where
        M: Deliver<C, E>,
    {
        let (receiver, below) = self.slots.split_top();
        M::deliver(receiver, cx, result, below)
    }

    #[inline]
    pub(super) fn transition(&self, cause: Cause<M::Id>, entered: bool) -> Transition<M::Id> {
        let Cause { kind, from, by_host } = cause;
        Transition { kind, from, to: self.top_id(), depth: self.depth(), by_host, entered }
    }

    #[inline]
    pub(super) fn observe<C: ?Sized>(cx: &mut C, transition: Transition<M::Id>)
    where
        M: Hooks<C>,
    {
        #[cfg(feature = "tracing")]
        crate::transition::trace(const { M::GRAPH.name() }, &transition);
        M::observe(cx, transition);
    }

    /// Tells the observer, and a test that listens.
    #[inline]
    pub(super) fn report<C: ?Sized>(&self, cx: &mut C, cause: Cause<M::Id>, entered: bool)
    where
        M: Hooks<C>,
    {
        #[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
        if is_tested() {
            listen::tell(listen::address_of(self), &self.transition(cause, entered));
        }
        if M::OBSERVED || cfg!(feature = "tracing") {
            Self::observe(cx, self.transition(cause, entered));
        }
    }
}
