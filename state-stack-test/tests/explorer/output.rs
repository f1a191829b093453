//! What reaches the terminal. Each test runs this program again, and reads what that prints.

use std::process::Command;
use std::time::Duration;
use std::{env, panic, thread};

use crate::assert_mentions;
use crate::rooms::*;

const CHILD: &str = "STATE_STACK_TEST_CHILD";

/// Returns what `body` prints in a process of its own, or `None` in that process.
fn printed_by(
    body: impl FnOnce(),
    set_up: impl FnOnce(&mut Command) -> &mut Command,
) -> Option<String> {
    if env::var_os(CHILD).is_some() {
        body();
        return None;
    }
    let test = thread::current().name().unwrap().to_owned();
    let mut command = Command::new(env::current_exe().unwrap());
    let output = set_up(command.args([&test, "--exact"]).env(CHILD, "1")).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    Some(text)
}

fn uncaptured(command: &mut Command) -> &mut Command {
    command.arg("--nocapture")
}

fn explore_a_panic(meanwhile: impl Fn()) -> String {
    let explorer = rooms(3, |room, (): &mut (), key| {
        meanwhile();
        assert!(room != InCellar, "provoked");
        doors(key)
    });
    explorer.budget(2_000).run().to_string()
}

#[test]
fn provoked_panics_are_quiet_and_all_others_print() {
    let body = || {
        let once = std::sync::Once::new();
        let elsewhere = || assert!(thread::spawn(|| panic!("on another thread")).join().is_err());
        assert_mentions(&explore_a_panic(|| once.call_once(elsewhere)), &["provoked"]);
        assert!(panic::catch_unwind(|| panic!("afterwards")).is_err());
    };
    let Some(text) = printed_by(body, uncaptured) else { return };
    assert_mentions(&text, &["on another thread", "afterwards"]);
    assert_eq!(text.matches("panicked at").count(), 2, "{text}");
}

#[test]
fn a_hook_of_the_programs_own_keeps_working_whenever_it_is_set() {
    let body = || {
        for round in 0..2 {
            panic::set_hook(Box::new(move |_| eprintln!("own hook {round}")));
            assert_mentions(&explore_a_panic(|| {}), &["output.rs:"]);
            assert!(panic::catch_unwind(|| panic!()).is_err());
        }
    };
    let Some(text) = printed_by(body, uncaptured) else { return };
    assert_mentions(&text, &["own hook 0\nown hook 1\n"]);
    assert_eq!(text.matches("own hook").count(), 2, "{text}");
}

#[test]
fn a_clean_report_still_shows_its_warnings() {
    let body = || {
        let explorer = || rooms(3, |_, (): &mut (), key| doors(key)).budget(5_000);
        explorer().home(InField).run().assert_clean();
        // The cellar is passed through, and never stays on top.
        let start = || (ScreenStack::new(Field), ());
        let explorer = state_stack_test::Explorer::new(start, [0], |stack, (), _| {
            [In, In, Quit].into_iter().for_each(|step| _ = stack.make(step));
        });
        explorer.home(InCellar).budget(100).run().assert_clean();
    };
    let Some(text) = printed_by(body, |captured| captured) else { return };
    assert_mentions(&text, &["warning: the home `Cellar` was never reached", "output.rs:"]);
    assert_eq!(text.matches("from the explorer at").count(), 1, "{text}");
}

fn explore_slowly() {
    let explorer = rooms(2, |_, (): &mut (), key| {
        thread::sleep(Duration::from_millis(2));
        doors(key)
    });
    explorer.budget(800).run().assert_clean();
}

#[test]
fn a_long_run_shows_nothing_in_a_pipe() {
    let Some(text) = printed_by(explore_slowly, uncaptured) else { return };
    assert!(!text.contains("exploring `"), "{text}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_run_shows_its_progress_on_a_terminal_and_then_erases_it() {
    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
    use std::fs::File;
    use std::io::Read;

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    unlockpt(&screen).unwrap();
    let device = ptsname(&screen, []).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(device).unwrap();
    let Some(_) = printed_by(explore_slowly, |command| uncaptured(command).stderr(terminal)) else {
        return;
    };

    // A terminal that nobody holds open ends with an error.
    let mut text = Vec::new();
    File::from(screen).read_to_end(&mut text).unwrap_err();
    let text = String::from_utf8(text).unwrap();
    assert_mentions(&text, &["exploring `Screen`: ", " of 800 inputs, findings: 0, edges left: 0"]);
    assert_mentions(text.rsplit("edges left").next().unwrap(), &["\r\x1b[K"]);
}
