//! The smallest moves, of which every transition is made. Each concerns one state.

#[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
use crate::engine::listen;
use crate::machine::{Extras, Machine, Stack, Storage};
use crate::plan::Cause;
use crate::presence::Presence;
use crate::private::hooks::Hooks;
use crate::transition::{Transition, TransitionKind as Kind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
}

/// Whether `state-stack-test` wants to hear of transitions.
#[inline(always)]
pub(super) fn is_tested() -> bool {
    #[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
    return listen::is_listening();
    #[cfg(not(all(feature = "__listen", target_has_atomic = "ptr")))]
    false
}

/// Empties the stack if it is dropped, as in a panic.
struct Abandon<'a, M: Machine, L: Storage<M>>(&'a mut Stack<M, L>);

impl<M: Machine, L: Storage<M>> Drop for Abandon<'_, M, L> {
    fn drop(&mut self) {
        *self.0 = Stack::default();
    }
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Runs a hook of the state at `index`, unless this stack's owner has not entered.
    #[inline]
    pub(super) fn hook<C: ?Sized>(&mut self, hook: Hook, index: usize, cx: &mut C)
    where
        M: Hooks<C>,
    {
        if M::HAS_NESTED && hook == Hook::Enter {
            M::assume_presence(self.split_at(index).0, Presence::Absent);
        }
        if self.presence() != Presence::Absent {
            self.run_hook(hook, index, cx);
        }
    }

    /// The stacks inside a state start after it, and stop before it.
    #[inline]
    pub(super) fn run_hook<C: ?Sized>(&mut self, hook: Hook, index: usize, cx: &mut C)
    where
        M: Hooks<C>,
    {
        if !M::HAS_HOOKS && !M::HAS_NESTED {
            return;
        }
        let (state, below) = self.split_at(index);
        match hook {
            Hook::Enter => M::enter(state, cx, below),
            Hook::Resume => M::resume(state, cx, below),
            Hook::Pause => {
                M::lead_nested(state, cx, Presence::Covered);
                return M::pause(state, cx, below);
            }
            Hook::Exit => {
                M::lead_nested(state, cx, Presence::Absent);
                return M::exit(state, cx, below);
            }
        }
        M::lead_nested(state, cx, Presence::Running);
    }

    #[inline(always)]
    pub(crate) fn presence(&self) -> Presence {
        self.slots.extras().presence()
    }

    /// Puts a state beneath the top `above`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: M, above: usize) {
        if L::Extras::KEEPS_TALLIES {
            self.tally(M::id_of(&state), 1);
        }
        self.slots.push(state);
        #[cfg(feature = "__host")]
        if L::Extras::IS_INNER {
            let stamps = self.stamps_of_the_top(above + 1);
            stamps.rotate_right(1);
            stamps[0] = Some(crate::stamps::new_stamp());
        }
        if above > 0 {
            let index = self.depth() - 1 - above;
            self.slots.live_mut()[index..].rotate_right(1);
            if M::HAS_CALLS {
                self.shift_frames((index..index + above).rev(), 1);
            }
        }
    }

    #[cfg(feature = "__host")]
    fn stamps_of_the_top(&mut self, count: usize) -> &mut [Option<u32>] {
        let depth = self.depth();
        &mut self.slots.extras_mut().stamps_mut(depth)[depth - count..]
    }

    /// Moves the state beneath the top `above` onto the top, from where it must be taken at once.
    #[inline(always)]
    pub(super) fn raise(&mut self, above: usize) {
        #[cfg(feature = "__host")]
        if L::Extras::IS_INNER {
            self.stamps_of_the_top(above + 1).rotate_left(1);
        }
        if M::HAS_CALLS {
            let next = self.depth() - above;
            self.take_frame_under(next);
            self.shift_frames(next..next + above, -1);
        }
        if above > 0 {
            let index = self.depth() - 1 - above;
            self.slots.live_mut()[index..].rotate_left(1);
        }
        if L::Extras::KEEPS_TALLIES {
            self.top_id().into_iter().for_each(|id| self.tally(id, -1));
        }
    }

    /// The index of the highest script that waits for nothing, since its last transition came to
    /// nothing. Beneath a guard's question, that transition may yet go on.
    pub(crate) fn stranded_script(&self) -> Option<usize> {
        let indices = self.question().unwrap_or(0)..if M::HAS_SCRIPTS { self.depth() } else { 0 };
        indices.rev().find(|&index| self.has_script_at(index) && !self.waits(index))
    }

    /// Takes off every such script with no hooks. At the bottom, the interrupts go with it.
    pub(super) fn drop_stranded_scripts(&mut self) {
        while let Some(index) = self.stranded_script() {
            if index == 0 {
                let presence = self.presence();
                *self = Self::default();
                return self.slots.extras_mut().set_presence(presence);
            }
            self.raise(self.depth() - 1 - index);
            self.slots.pop();
            self.take_frame_under(index);
        }
    }

    /// Takes off the state that has been raised, whose exit hook has run.
    #[inline(always)]
    pub(super) fn retire_top<C: ?Sized>(&mut self, cx: &mut C, kind: Kind)
    where
        M: Hooks<C>,
    {
        if !M::RETIRES {
            self.slots.pop();
        } else if let Some(state) = self.slots.take() {
            M::retire(cx, state, kind);
        }
    }

    /// Runs the user's code while there are only interrupts, which must not be left alone by a panic.
    pub(super) fn without_a_bottom(&mut self, run: impl FnOnce(&mut Self)) {
        let abandon = Abandon(self);
        run(abandon.0);
        core::mem::forget(abandon);
    }

    #[inline]
    pub(super) fn transition(
        &self,
        cause: Cause<M::Id>,
        entered: bool,
        above: usize,
    ) -> Transition<M::Id> {
        let (Cause { kind, from, by_host }, depth) = (cause, self.depth());
        let to = self.id_at(depth.wrapping_sub(above + 1));
        Transition { kind, from, to, depth, above, by_host, entered }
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
    pub(super) fn report<C: ?Sized>(&self, cx: &mut C, transition: impl Fn() -> Transition<M::Id>)
    where
        M: Hooks<C>,
    {
        #[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
        if is_tested() {
            listen::tell(listen::address_of(self), &transition());
        }
        if M::OBSERVED || cfg!(feature = "tracing") {
            Self::observe(cx, transition());
        }
    }
}
