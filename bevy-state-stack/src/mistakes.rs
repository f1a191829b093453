//! Tells of a mistake in the game that costs it a request or a system.

use std::cell::RefCell;

thread_local! {
    /// While an explorer plays on this thread, the mistakes go here, to become findings.
    static COLLECTED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

#[cold]
pub(crate) fn tell(mistake: String) {
    COLLECTED.with_borrow_mut(|collected| match collected {
        Some(mistakes) => mistakes.push(mistake),
        None => log::warn!("{mistake}"),
    });
}

/// The mistakes that `action` makes.
#[cfg(feature = "explorer")]
pub(crate) fn collect(action: impl FnOnce()) -> Vec<String> {
    struct StopsCollecting;

    impl Drop for StopsCollecting {
        fn drop(&mut self) {
            COLLECTED.set(None);
        }
    }

    let _even_after_a_panic = StopsCollecting;
    COLLECTED.set(Some(Vec::new()));
    action();
    COLLECTED.take().unwrap_or_default()
}

macro_rules! mistake {
    ($($text:tt)*) => {
        $crate::mistakes::tell(format!($($text)*))
    };
}

pub(crate) use mistake;
