//! Lets a test tool hear the transitions of machines that have no `observe`.
//!
//! Cargo may turn this on in a build that ships. So it needs no `std`, and while nobody listens a
//! transition only tests one number.

use core::any::Any;
use core::sync::atomic::{AtomicUsize, Ordering};

use atomic_refcell::AtomicRefCell;

use crate::machine::Stack;

/// Gets the address of the stack that moved, and its `Transition<Id>`.
type Listener = fn(usize, &dyn Any);

static LISTENER: AtomicRefCell<Option<Listener>> = AtomicRefCell::new(None);
static LISTENING: AtomicUsize = AtomicUsize::new(0);

/// While one of these exists, the listener hears the transitions of every thread.
pub struct Listening(());

impl Listening {
    /// Call it once, before the first [`start`](Self::start).
    pub fn install(listener: Listener) {
        *LISTENER.borrow_mut() = Some(listener);
    }

    #[must_use]
    pub fn start() -> Self {
        LISTENING.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        LISTENING.fetch_sub(1, Ordering::Relaxed);
    }
}

/// What a listener is given for this stack, for as long as the stack is not moved.
pub fn address_of<M, L>(stack: &Stack<M, L>) -> usize {
    core::ptr::from_ref(stack).addr()
}

#[inline(always)]
pub(super) fn is_listening() -> bool {
    LISTENING.load(Ordering::Relaxed) != 0
}

pub(super) fn tell(stack: usize, transition: &dyn Any) {
    if let Some(listener) = LISTENER.try_borrow().ok().and_then(|listener| *listener) {
        listener(stack, transition);
    }
}
