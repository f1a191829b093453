//! The explorer, through its public API.

mod bad_input;
mod exhaustive;
mod finding;
mod listening;
mod output;
mod reporting;
mod rooms;
mod slow_screens;
mod traps;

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
