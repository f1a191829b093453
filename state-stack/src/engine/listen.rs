//! Lets a test tool hear the transitions of machines that have no `observe`, and see what a stack hides.
//!
//! Cargo may turn this on in a build that ships. So it needs no `std`, and while nobody listens a
//! transition only tests one number.

use core::any::Any;
use core::hash::{Hash, Hasher};
use core::sync::atomic::{AtomicUsize, Ordering};

use atomic_refcell::AtomicRefCell;

use crate::machine::{Extras, Frames, Machine, Stack};
use crate::slots::Slots;

/// Gets the address of a stack and its `Transition<Id>`, or zero and a `Running<Id>`.
type Listener = fn(usize, &dyn Any);

/// The code of this state is about to run.
pub struct Running<Id>(pub Id);

static LISTENER: AtomicRefCell<Option<Listener>> = AtomicRefCell::new(None);
static TO_TRANSITIONS: AtomicUsize = AtomicUsize::new(0);
static TO_STATES: AtomicUsize = AtomicUsize::new(0);

/// While one of these exists, the listener hears from every thread.
pub struct Listening(&'static AtomicUsize);

impl Listening {
    /// Call it once, before the first listening starts.
    pub fn install(listener: Listener) {
        *LISTENER.borrow_mut() = Some(listener);
    }

    #[must_use]
    pub fn to_transitions() -> Self {
        Self::count(&TO_TRANSITIONS)
    }

    #[must_use]
    pub fn to_running_states() -> Self {
        Self::count(&TO_STATES)
    }

    fn count(listeners: &'static AtomicUsize) -> Self {
        listeners.fetch_add(1, Ordering::Relaxed);
        Self(listeners)
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// What a listener is given for this stack, for as long as the stack is not moved.
pub fn address_of<M, L>(stack: &Stack<M, L>) -> usize {
    core::ptr::from_ref(stack).addr()
}

/// Writes in which call the state at `index` waits, and which transition waits for its guard.
pub fn hash_waiting<M: Machine>(stack: &Stack<M>, index: usize, hasher: &mut impl Hasher) {
    if M::HAS_CALLS {
        stack.waits(index).hash(hasher);
        stack.slots.frames().hash_call(index, hasher);
    }
    if let Some(parked) = stack.slots.extras().parked() {
        let is_asked = parked.asking.is_some_and(|(guard, _)| guard == index);
        let plan = parked.plan.as_ref().filter(|_| is_asked);
        plan.map(|plan| (plan.cause.kind, plan.keep)).hash(hasher);
    }
}

#[inline(always)]
pub(super) fn is_listening() -> bool {
    TO_TRANSITIONS.load(Ordering::Relaxed) != 0
}

#[inline(always)]
pub(super) fn tell_running<'a, M: Machine + 'a>(state: impl FnOnce() -> Option<&'a M>) {
    if TO_STATES.load(Ordering::Relaxed) != 0 {
        state().into_iter().for_each(|state| tell(0, &Running(M::id_of(state))));
    }
}

pub(super) fn tell(stack: usize, news: &dyn Any) {
    if let Some(listener) = LISTENER.try_borrow().ok().and_then(|listener| *listener) {
        listener(stack, news);
    }
}
