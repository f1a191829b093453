//! A game that hangs, exits or aborts fails its test, and the inputs are printed.

use std::time::Duration;
use std::{process, thread};

use state_stack_test::Explorer;

use crate::assert_mentions;
use crate::child::{in_a_child, printed_by};
use crate::rooms::*;

/// Key 2 in the cellar is fatal. Breadth-first, the first route to that is the shortest.
fn explorer(die: fn()) -> Explorer<'static, Screen, (), u8> {
    let explorer = rooms(3, move |room, (): &mut (), key| {
        if room == InCellar && key == 2 {
            die();
        }
        doors(key)
    });
    explorer.fingerprint(|_, ()| ())
}

#[track_caller]
fn assert_dies(explorer: Explorer<Screen, (), u8>, phrases: &[&str]) {
    let Some((has_succeeded, text)) = in_a_child(|| _ = explorer.run(), |it| it) else { return };
    assert!(!has_succeeded, "{text}");
    assert_mentions(
        &text,
        &[phrases, &["inputs: [0, 0, 2]", "explorer.replay([0, 0, 2]);"]].concat(),
    );
}

#[test]
fn an_exit() {
    assert_dies(explorer(|| process::exit(0)), &["told to exit"]);
}

#[test]
fn an_exit_after_a_snapshot() {
    assert_dies(explorer(|| process::exit(0)).snapshots(), &["told to exit"]);
}

#[test]
#[cfg(unix)]
fn an_exit_on_a_worker_thread() {
    assert_dies(explorer(|| thread::spawn(|| process::exit(0)).join().unwrap()), &["told to exit"]);
}

#[test]
fn an_input_that_never_returns() {
    let hang = || loop {
        thread::park();
    };
    assert_dies(explorer(hang).input_limit(Duration::from_secs(1)), &["has run for more than 1s"]);
}

#[test]
fn a_panic_that_aborts() {
    struct Frame;

    impl Drop for Frame {
        fn drop(&mut self) {
            panic!("the frame is not finished");
        }
    }

    let draw = || {
        let _frame = Frame;
        panic!("the real bug");
    };
    assert_dies(explorer(draw), &["aborts the process", "the real bug", "dying.rs:"]);
}

#[test]
fn after_an_abort_the_echo_ends_with_the_inputs() {
    let explore = || _ = explorer(|| process::abort()).run();
    let Some((_, text)) = in_a_child(explore, |it| it.env("STATE_STACK_ECHO", "1")) else { return };
    assert!(text.ends_with("\nplaying: 0, 0, 2"), "{text}");
}

#[test]
fn an_exit_after_the_search_is_left_alone() {
    let body = || {
        explorer(|| {}).budget(500).run().assert_clean();
        process::exit(0);
    };
    let Some(text) = printed_by(body, |it| it) else { return };
    assert!(!text.contains("error"), "{text}");
}
