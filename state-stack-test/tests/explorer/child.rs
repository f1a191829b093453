//! Runs a test again in a process of its own, to read what that prints.

use std::process::Command;
use std::{env, thread};

const CHILD: &str = "STATE_STACK_TEST_CHILD";

/// Whether that process succeeded, and what it printed. `None` in that process, after `body`.
pub fn in_a_child(
    body: impl FnOnce(),
    set_up: impl FnOnce(&mut Command) -> &mut Command,
) -> Option<(bool, String)> {
    if env::var_os(CHILD).is_some() {
        body();
        return None;
    }
    let test = thread::current().name().unwrap().to_owned();
    let mut command = Command::new(env::current_exe().unwrap());
    let output = set_up(command.args([&test, "--exact"]).env(CHILD, "1")).output().unwrap();
    Some((
        output.status.success(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    ))
}

/// For a `body` that must succeed.
pub fn printed_by(
    body: impl FnOnce(),
    set_up: impl FnOnce(&mut Command) -> &mut Command,
) -> Option<String> {
    let (has_succeeded, text) = in_a_child(body, set_up)?;
    assert!(has_succeeded, "{text}");
    Some(text)
}
