//! Catches the panics that a search provokes, with their place, and keeps them off the terminal.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::tuning::KEPT_PANICS;
use crate::watch::caller::Caller;
use crate::watch::last_words;
use crate::watch::panic::Panic;

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// A panic of this thread, and those of other threads shortly before, if it may have passed one on.
#[derive(Debug, Clone)]
pub(crate) struct Caught {
    pub panic: Panic,
    pub elsewhere: Vec<Panic>,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static WANTS_CALLERS: Cell<bool> = const { Cell::new(false) };
    /// This thread's latest panics, each with how many other threads had had by then.
    static OWN_PANICS: RefCell<VecDeque<(Panic, usize)>> = const { RefCell::new(VecDeque::new()) };
    /// How many panics of other threads are too old to be the cause of the next one here.
    static SEEN_ELSEWHERE: Cell<usize> = const { Cell::new(0) };
}

/// How many searches run, and the hook that the program had before the first.
static SEARCHES: Mutex<Option<(usize, Arc<Hook>)>> = Mutex::new(None);
static THREADS_WANTING_CALLERS: AtomicUsize = AtomicUsize::new(0);
static PANICS_ELSEWHERE: AtomicUsize = AtomicUsize::new(0);
static LATEST_ELSEWHERE: Mutex<VecDeque<(usize, Panic)>> = Mutex::new(VecDeque::new());
/// The places at which a game's worker threads are known to panic.
static QUIET_PLACES: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Our hook stands in for the program's while any of these exists.
pub(crate) struct OwnHook(Option<Arc<Hook>>);

impl OwnHook {
    pub fn install() -> Self {
        let mut searches = lock(&SEARCHES);
        let (count, original) = searches.get_or_insert_with(|| (0, Arc::new(panic::take_hook())));
        *count += 1;
        let hook = Self(Some(Arc::clone(original)));
        hook.reclaim();
        hook
    }

    /// A game may set a hook of its own in each `start`, in place of ours or around it.
    pub fn reclaim(&self) {
        if let Some(original) = self.0.clone() {
            panic::set_hook(Box::new(move |info| on_panic(info, &original)));
        }
    }
}

impl Drop for OwnHook {
    fn drop(&mut self) {
        self.0 = None;
        let mut searches = lock(&SEARCHES);
        searches.iter_mut().for_each(|(count, _)| *count -= 1);
        // A hook cannot be set while unwinding. Ours passes everything on in the meantime.
        let Some((_, original)) = searches.take_if(|it| it.0 == 0 && !thread::panicking()) else {
            return;
        };
        lock(&QUIET_PLACES).clear();
        drop(panic::take_hook());
        panic::set_hook(
            Arc::try_unwrap(original).unwrap_or_else(|it| Box::new(move |info| it(info))),
        );
    }
}

fn on_panic(info: &PanicHookInfo<'_>, original: &Hook) {
    let elsewhere = PANICS_ELSEWHERE.load(Ordering::SeqCst);
    let mut panic = Panic::of(info.payload());
    panic.place = info.location().map(ToString::to_string);
    let wants_caller = match IS_CATCHING.get() {
        true => WANTS_CALLERS.get(),
        false => THREADS_WANTING_CALLERS.load(Ordering::SeqCst) > 0,
    };
    panic.caller =
        info.location().filter(|_| wants_caller).and_then(|it| Caller::behind(it.file()));

    if IS_CATCHING.get() {
        OWN_PANICS.with_borrow_mut(|own| keep(own, (panic, elsewhere)));
        // Stable Rust tells only in this text that a panic cannot unwind.
        if cfg!(panic = "abort") || format!("{info:?}").contains("can_unwind: false") {
            let panics: String = OWN_PANICS.take().iter().map(|(it, _)| it.to_string()).collect();
            last_words::say_for_this_thread(&format!(
                "the game panicked, and that aborts the process{panics}"
            ));
        }
    } else {
        let is_quiet = lock(&QUIET_PLACES).iter().any(|it| Some(it) == panic.place.as_ref());
        keep(
            &mut lock(&LATEST_ELSEWHERE),
            (PANICS_ELSEWHERE.fetch_add(1, Ordering::SeqCst), panic),
        );
        if !is_quiet {
            original(info);
        }
    }
}

fn keep<T>(latest: &mut VecDeque<T>, panic: T) {
    if latest.len() == KEPT_PANICS {
        latest.pop_front();
    }
    latest.push_back(panic);
}

#[inline]
pub(crate) fn catch<R>(call: impl FnOnce() -> R) -> Result<R, Box<Caught>> {
    let outer = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(outer);
    result.map_err(describe)
}

#[cold]
fn describe(payload: Box<dyn Any + Send>) -> Box<Caught> {
    let (thrown, now) = (Panic::of(&*payload), PANICS_ELSEWHERE.load(Ordering::SeqCst));
    // The hook may also have seen panics that the game caught itself.
    let seen = OWN_PANICS.take().into_iter().rfind(|(seen, _)| seen.message == thrown.message);
    let (panic, until) = seen.unwrap_or((thrown, now));
    let recent = SEEN_ELSEWHERE.replace(now)..until;
    let (latest, is_passed_on) = (lock(&LATEST_ELSEWHERE), panic.may_be_passed_on());
    let elsewhere =
        latest.iter().filter(|it| is_passed_on && recent.contains(&it.0)).map(|it| it.1.clone());
    Box::new(Caught { panic, elsewhere: elsewhere.collect() })
}

/// What other threads have done so far is not the cause of this one's next panic.
pub(crate) fn forget_other_threads() {
    SEEN_ELSEWHERE.set(PANICS_ELSEWHERE.load(Ordering::SeqCst));
}

/// Keeps a worker's panic off the terminal, now that it is a finding.
pub(crate) fn silence(panic: &Panic) {
    let mut places = lock(&QUIET_PLACES);
    let new = panic.place.clone().filter(|place| !places.contains(place));
    places.extend(new);
}

/// While one of these exists, a panic in a library is traced to its caller.
pub(crate) struct WantingCallers(());

impl WantingCallers {
    pub fn begin() -> Self {
        WANTS_CALLERS.set(true);
        THREADS_WANTING_CALLERS.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for WantingCallers {
    fn drop(&mut self) {
        WANTS_CALLERS.set(false);
        THREADS_WANTING_CALLERS.fetch_sub(1, Ordering::SeqCst);
    }
}
