//! Catches the panics that a search provokes, with their place, and keeps them off the terminal.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

#[derive(Debug, Clone)]
pub(crate) struct Panic {
    pub message: String,
    /// File, line and column. `resume_unwind` gives none.
    pub place: Option<String>,
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<Panic>> = const { Cell::new(None) };
}

static HOOKED: AtomicBool = AtomicBool::new(false);

/// Lives in our hook, to tell when the program has put another in its place.
struct Installed;

impl Drop for Installed {
    fn drop(&mut self) {
        HOOKED.store(false, Ordering::SeqCst);
    }
}

/// Wraps the process's panic hook. It is never taken off, since other threads may be exploring.
pub(crate) fn install_hook() {
    static INSTALLING: Mutex<()> = Mutex::new(());
    let _alone = INSTALLING.lock().unwrap_or_else(PoisonError::into_inner);
    // A panic that aborts cannot be reported later, so it has to print.
    if cfg!(panic = "abort") || HOOKED.swap(true, Ordering::SeqCst) {
        return;
    }
    let (previous, installed) = (panic::take_hook(), Installed);
    panic::set_hook(Box::new(move |info| {
        let _ = &installed;
        if CATCHING.get() {
            let place = info.location().map(ToString::to_string);
            LAST_PANIC.set(Some(Panic { message: message_of(info.payload()), place }));
        } else {
            previous(info);
        }
    }));
}

#[inline]
pub(crate) fn catch<R>(call: impl FnOnce() -> R) -> Result<R, Box<Panic>> {
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    CATCHING.set(outer);
    result.map_err(describe)
}

#[cold]
fn describe(payload: Box<dyn Any + Send>) -> Box<Panic> {
    let message = message_of(&*payload);
    // What the hook saw last may be an earlier panic, which the game caught itself.
    let seen = LAST_PANIC.take().filter(|seen| seen.message == message);
    Box::new(seen.unwrap_or(Panic { message, place: None }))
}

fn message_of(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref().copied()).unwrap_or("(a value that is not text)").to_owned()
}
