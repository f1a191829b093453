//! The frames of methods that wait in a call, and the scripts that have nothing left to wait for.
//!
//! A frame lies at the index of its caller, and the called state is always directly above that.

use crate::machine::{Frames, Machine, Stack, Storage};

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Whether the state at `index` waits in a call.
    #[inline(always)]
    pub(crate) fn waits(&self, index: usize) -> bool {
        M::HAS_CALLS && self.slots.frames().has(index)
    }

    /// The frame of whoever called the state at `index`.
    #[inline(always)]
    pub(crate) fn take_frame_under(&mut self, index: usize) -> Option<M::StepPayload> {
        if M::HAS_CALLS { self.slots.frames_mut().take(index.wrapping_sub(1)) } else { None }
    }

    #[inline(always)]
    pub(crate) fn has_script_at(&self, index: usize) -> bool {
        M::HAS_SCRIPTS && matches!(self.slots.live().get(index), Some(Some(it)) if M::is_script(it))
    }

    /// Has the frames at these indices follow their states, which move up or down by one.
    pub(super) fn shift_frames(&mut self, indices: impl Iterator<Item = usize>, by: isize) {
        let frames = self.slots.frames_mut();
        for index in indices {
            if let Some(frame) = frames.take(index) {
                frames.put(index.wrapping_add_signed(by), frame);
            }
        }
    }

    /// Whether a called state is above `index`. It is not for a moment during a pop or a replace.
    pub(crate) fn is_under_its_callee(&self, index: usize) -> bool {
        self.waits(index) && index + 1 < self.depth() && !M::is_interrupt(self.at(index + 1))
    }

    /// Ends the calls whose states a panic has taken away.
    pub(crate) fn drop_unanswerable_calls(&mut self) {
        for index in 0..self.depth() {
            if !self.is_under_its_callee(index) {
                self.slots.frames_mut().take(index);
            }
        }
    }
}
