//! Lets a test tool hear the transitions of machines that have no `observe`.

use core::any::Any;
use core::cell::Cell;

/// Gets the address of the stack that moved, and its `Transition<Id>`.
pub type Listener = fn(usize, &dyn Any);

std::thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

/// Sets this thread's listener, and returns the one before.
pub fn set_listener(listener: Option<Listener>) -> Option<Listener> {
    LISTENER.replace(listener)
}

pub(crate) fn tell(stack: usize, transition: &dyn Any) {
    if let Some(listener) = LISTENER.get() {
        listener(stack, transition);
    }
}
