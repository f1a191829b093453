//! What reaches the terminal.

use std::process::Command;
use std::time::Duration;
use std::{panic, thread};

use crate::assert_mentions;
use crate::child::printed_by;
use crate::rooms::*;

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
fn a_workers_panic_is_quiet_once_it_is_a_finding() {
    let body = || {
        let explorer =
            rooms(2, |_, (): &mut (), _| thread::spawn(|| panic!("no disk")).join().unwrap());
        assert_mentions(&explorer.budget(300).run(), &["no disk"]);
    };
    let Some(text) = printed_by(body, uncaptured) else { return };
    assert!((1..=3).contains(&text.matches("no disk").count()), "{text}");
}

#[test]
fn a_hook_that_the_game_sets_hides_no_place() {
    let body = || {
        let replace = || panic::set_hook(Box::new(|_| std::process::exit(0)));
        let wrap = || {
            let before = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                eprintln!("the game's hook");
                before(info);
            }));
        };
        let set_quietly = || panic::set_hook(Box::new(|_| {}));
        for (in_start, in_play) in
            [(replace as fn(), (|| {}) as fn()), (wrap, || {}), (|| {}, set_quietly)]
        {
            let start = || (ScreenStack::new(Field), in_start());
            let explorer = state_stack_test::Explorer::new(start, 0..3, |stack, (), key| {
                assert!(*key != 1 || stack.depth() == 1, "a bug");
                assert!(*key != 2 || stack.depth() == 1, "a bug");
                if stack.depth() == 1 {
                    in_play();
                    stack.make(In);
                }
            });
            let report = explorer.budget(3_000).run();
            assert_eq!(report.to_string().matches("output.rs:").count(), 2, "{report}");
            assert_eq!(report.findings().len(), 2, "{report}");
        }
        eprintln!("all done");
    };
    let Some(text) = printed_by(body, uncaptured) else { return };
    assert!(text.contains("all done") && !text.contains("the game's hook"), "{text}");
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

/// What a slow search shows on a terminal of this kind, or `None` in the process that searches.
#[cfg(target_os = "linux")]
fn shown_on(kind: &str) -> Option<String> {
    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
    use std::fs::File;
    use std::io::Read;

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    unlockpt(&screen).unwrap();
    let device = ptsname(&screen, []).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(device).unwrap();
    printed_by(explore_slowly, |command| uncaptured(command).env("TERM", kind).stderr(terminal))?;

    // A terminal that nobody holds open ends with an error.
    let mut text = Vec::new();
    File::from(screen).read_to_end(&mut text).unwrap_err();
    String::from_utf8(text).ok()
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_run_shows_nothing_on_a_dumb_terminal() {
    assert_eq!(shown_on("dumb").unwrap_or_default(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_run_shows_its_progress_on_a_terminal_and_then_erases_it() {
    let Some(text) = shown_on("xterm") else { return };
    assert_mentions(&text, &["exploring `Screen`: ", " of 800 inputs, findings: 0, edges left: 0"]);
    assert_mentions(text.rsplit("edges left").next().unwrap(), &["\r\x1b[K"]);
}
