//! Fails the test, and prints the inputs, when a game hangs, exits or aborts and no report can be made.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{process, thread};

use crate::tuning::LOOKS_PER_LIMIT;
use crate::watch::status_line::print_now;
use crate::watch::trail::Trail;

/// What a test that panics ends with.
const FAILURE: i32 = 101;

static ALL_TRAILS: Mutex<Vec<Arc<Trail>>> = Mutex::new(Vec::new());
static HAS_SPOKEN: AtomicBool = AtomicBool::new(false);

thread_local! {
    static OWN_TRAILS: RefCell<OwnTrails> = const { RefCell::new(OwnTrails(Vec::new())) };
}

/// `process::exit` does not unwind, but it drops its own thread's locals.
struct OwnTrails(Vec<Arc<Trail>>);

impl Drop for OwnTrails {
    fn drop(&mut self) {
        fail_an_exit(self.0.last().cloned().as_slice());
    }
}

/// For an exit on any other thread.
extern "C" fn at_exit() {
    fail_an_exit(&all_trails().clone());
}

fn all_trails() -> MutexGuard<'static, Vec<Arc<Trail>>> {
    ALL_TRAILS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The status of an exit cannot be changed once it has begun, so this aborts.
fn fail_an_exit(trails: &[Arc<Trail>]) {
    if !trails.is_empty() && !HAS_SPOKEN.load(Ordering::SeqCst) {
        let headline = "the process was told to exit, which would have passed this test unfinished\n  \
                        = help: finish the stack with `Next::quit()`, and let `main` end the program";
        trails.iter().for_each(|trail| say(trail, headline));
        process::abort();
    }
}

/// Watches over one search until it is dropped.
pub(crate) struct Watchdog {
    trail: Arc<Trail>,
    /// Dropping it wakes the watching thread, which then ends.
    _leash: Sender<()>,
}

impl Watchdog {
    pub fn start(trail: &Arc<Trail>, input_limit: Duration) -> Self {
        static AT_EXIT: Once = Once::new();
        AT_EXIT.call_once(|| _ = shutdown_hooks::add_shutdown_hook(at_exit));
        all_trails().push(Arc::clone(trail));
        OWN_TRAILS.with_borrow_mut(|own| own.0.push(Arc::clone(trail)));

        let ((leash, released), watched) = (mpsc::channel(), Arc::clone(trail));
        thread::spawn(move || watch(&watched, input_limit, &released));
        Self { trail: Arc::clone(trail), _leash: leash }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        all_trails().retain(|trail| !Arc::ptr_eq(trail, &self.trail));
        OWN_TRAILS.with_borrow_mut(|own| own.0.pop());
    }
}

/// It counts its own looks and not the time, so a stop in a debugger is no hang.
fn watch(trail: &Trail, limit: Duration, released: &Receiver<()>) {
    let (mut last, mut looks) = (None, 0);
    while released.recv_timeout(limit / LOOKS_PER_LIMIT) == Err(RecvTimeoutError::Timeout) {
        let beat = trail.beat();
        looks = if beat.is_some() && beat == last { looks + 1 } else { 0 };
        last = beat;
        if looks == LOOKS_PER_LIMIT {
            let help = "look for a loop with no end, or raise `input_limit`";
            say(trail, &format!("an input has run for more than {limit:?}\n  = help: {help}"));
            process::exit(FAILURE);
        }
    }
}

pub(crate) fn say_for_this_thread(headline: &str) {
    _ = OWN_TRAILS.try_with(|own| own.borrow().0.last().map(|trail| say(trail, headline)));
}

fn say(trail: &Trail, headline: &str) {
    HAS_SPOKEN.store(true, Ordering::SeqCst);
    let (route, machine) = (trail.route(), trail.machine);
    let inputs = trail.names.list(&route);
    let test = trail.names.replay_call(&route).map(|call| format!("  = to test it: {call}\n"));
    let test = test.unwrap_or_default();
    print_now(&format!(
        "\nerror: while exploring `{machine}`, {headline}\n  = inputs: {inputs}\n{test}"
    ));
}
