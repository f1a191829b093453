//! What reaches the terminal. Each test runs this program again, and reads what that prints.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, panic, thread};

use crate::assert_mentions;
use crate::rooms::*;

const CHILD: &str = "STATE_STACK_TEST_CHILD";

/// Returns what `body` prints in a process of its own, or `None` in that process.
fn printed_by(body: impl FnOnce(), launch: impl FnOnce(&[String]) -> Command) -> Option<String> {
    if env::var_os(CHILD).is_some() {
        body();
        return None;
    }
    let program = env::current_exe().unwrap().display().to_string();
    let test = thread::current().name().unwrap().to_owned();
    let words = [program, test, "--exact".to_owned(), "--nocapture".to_owned()];
    let output = launch(&words).env(CHILD, "1").stdin(Stdio::null()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    Some(text)
}

fn through_pipes(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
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
    let Some(text) = printed_by(body, through_pipes) else { return };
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
    let Some(text) = printed_by(body, through_pipes) else { return };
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
    let captured = |words: &[String]| through_pipes(&words[..words.len() - 1]);
    let Some(text) = printed_by(body, captured) else { return };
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
    let Some(text) = printed_by(explore_slowly, through_pipes) else { return };
    assert!(!text.contains("exploring `"), "{text}");
}

/// `script`, from util-linux, gives a program a terminal.
#[test]
#[cfg(target_os = "linux")]
fn a_long_run_shows_its_progress_on_a_terminal_and_then_erases_it() {
    let on_terminal = |words: &[String]| {
        let mut command = Command::new("script");
        let line = format!("\"$PROGRAM\" {}", words[1..].join(" "));
        command.args(["-qec", &line, "/dev/null"]).env("PROGRAM", &words[0]);
        command
    };
    let Some(text) = printed_by(explore_slowly, on_terminal) else { return };
    assert_mentions(&text, &["exploring `Screen`: ", " of 800 inputs, findings: 0, edges left: 0"]);
    assert_mentions(text.rsplit("edges left").next().unwrap(), &["\r\x1b[K"]);
}
