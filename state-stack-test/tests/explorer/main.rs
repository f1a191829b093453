//! The explorer, through its public API.

mod bad_input;
mod child;
mod dying;
mod exhaustive;
mod finding;
mod homes;
mod inside;
mod listening;
mod output;
#[cfg(feature = "html")]
mod page;
mod panics;
mod playing;
mod repeating;
mod reporting;
mod rooms;
mod slow_screens;
mod traps;
mod verdict;

use std::panic::{self, AssertUnwindSafe};

/// The message of the panic that `call` must end in.
#[track_caller]
fn panic_message<R>(call: impl FnOnce() -> R) -> String {
    let payload = panic::catch_unwind(AssertUnwindSafe(call)).err().expect("it should panic");
    *payload.downcast().expect("the message is formatted")
}

#[track_caller]
fn assert_mentions(text: &(impl ToString + ?Sized), phrases: &[&str]) {
    let text = text.to_string();
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is missing from:\n{text}");
    }
}
