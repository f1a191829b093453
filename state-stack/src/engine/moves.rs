//! The smallest moves, of which every transition is made. Each concerns the top state alone.

use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::machine::Machine;
use crate::private::hooks::Hooks;
use crate::transition::{Transition, TransitionKind as Kind};

/// Runs a hook on the top state. As a macro, it costs nothing in a debug build with no hooks.
macro_rules! hook {
    ($hook:ident, $engine:ident, $cx:ident) => {
        if M::HAS_HOOKS && !$engine.slots.is_empty() {
            if M::HOOKS_TAKE_BELOW {
                let (top, below) = $engine.slots.split_top();
                M::$hook(top, $cx, below);
            } else if let Some(top) = $engine.slots.top_slot() {
                M::$hook(top, $cx, &mut []);
            }
        }
    };
}
pub(crate) use hook;

/// Whether anyone hears of the machine's transitions.
macro_rules! is_watched {
    () => {
        const { M::OBSERVED || cfg!(any(feature = "tracing", feature = "__listen")) }
    };
}
pub(crate) use is_watched;

/// What the observer hears of a transition, apart from where it led.
#[derive(Clone, Copy)]
pub(crate) struct Cause<Id> {
    pub(crate) kind: Kind,
    pub(crate) from: Option<Id>,
    pub(crate) by_host: bool,
}

impl<M: Machine, L: Slots<M>> Engine<M, L> {
    pub(crate) fn top_id(&self) -> Option<M::Id> {
        self.top().map(M::id_of)
    }

    /// Takes off the top state, whose exit hook has run.
    #[inline(always)]
    pub(crate) fn remove<C: ?Sized>(&mut self, cx: &mut C, kind: Kind)
    where
        M: Hooks<C>,
    {
        if !M::RETIRES {
            self.slots.pop();
        } else if let Some(state) = self.slots.take() {
            M::retire(cx, state, kind);
        }
    }

    pub(crate) fn transition(&self, cause: Cause<M::Id>, entered: bool) -> Transition<M::Id> {
        let Cause { kind, from, by_host } = cause;
        Transition { kind, from, to: self.top_id(), depth: self.slots.depth(), by_host, entered }
    }

    #[inline]
    pub(crate) fn report<C: ?Sized>(&self, cx: &mut C, cause: Cause<M::Id>, entered: bool)
    where
        M: Hooks<C>,
    {
        if is_watched!() {
            let transition = self.transition(cause, entered);
            #[cfg(feature = "tracing")]
            crate::transition::trace(const { M::GRAPH.name() }, &transition);
            #[cfg(feature = "__listen")]
            crate::engine::listen::tell(self.address(), &transition);
            M::observe(cx, transition);
        }
    }

    #[cfg(feature = "__listen")]
    pub(crate) fn address(&self) -> usize {
        core::ptr::from_ref(self).addr()
    }
}
