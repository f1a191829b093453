//! Restarts, bad files, and the command line.

use std::fs;
use std::process::Command;

use tracker::{App, Message, Watcher};

use crate::user::{SAMPLE, User};

/// Runs the real program with no terminal, and returns its success, stdout and stderr.
fn run(user: &User, arguments: &[&str]) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tracker"));
    let output =
        command.current_dir(&user.folder).args(arguments).arg("issues.json").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_restart_finds_every_screen_as_it_was() {
    let ways = ["Esc Tab Down Enter Down", "Esc n Title Enter text", "e !", "a Left", "g 1 F1"];
    for keys in ways {
        let mut user = User::reading();
        // The picker climbs out of this folder, into one that no other test writes to.
        user.app.desk.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/draw").into();
        let before = (user.press(keys), user.screen());
        user.press("Ctrl-c");
        assert!(user.app.stack.is_finished());
        user.restart();
        assert_eq!((user.press(""), user.screen()), before);
    }
}

#[test]
fn a_restored_edit_can_be_saved_and_outlives_a_link_to_its_issue() {
    let mut user = User::reading();
    user.press("e ! Ctrl-c");
    user.restart();
    user.app.open_issue(12).unwrap();
    user.press("Ctrl-s");
    assert!(user.saved_issue(12).title.ends_with("paused!"));
}

#[test]
fn a_restart_closes_a_screen_whose_issue_has_gone() {
    let mut user = User::reading();
    user.app.save_screens();
    fs::write(user.file(), SAMPLE.replace("\"id\": 12", "\"id\": 21")).unwrap();
    user.restart();
    assert_eq!(user.press(""), "Projects > Project");
}

#[test]
fn screens_that_the_graph_forbids_are_not_restored() {
    let mut user = User::new();
    let screens = r#"{"screens": [{"Issue": {"id": 12, "scroll": 0}}], "recent": []}"#;
    fs::write(user.folder.path().join("issues.json.screens"), screens).unwrap();
    user.restart();
    assert_eq!(user.press(""), "Projects");
    user.is_told("The last screens were not restored: 1 of 1 no longer fit");
}

#[test]
fn a_stale_dialog_does_not_cost_the_text_beneath_it() {
    let mut user = User::reading();
    user.press("e !");
    user.app.save_screens();
    let file = user.folder.path().join("issues.json.screens");
    let mut saved: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    let screens = saved["screens"].as_array_mut().unwrap();
    assert_eq!(screens[1]["Project"]["tabs"]["shown"], 0);
    screens.push(serde_json::json!({"Discard": {"leave": "Back"}}));
    fs::write(file, saved.to_string()).unwrap();

    user.restart();
    assert_eq!(user.app.stack.to_string(), "Projects > Project[List] > Issue > Edit");
    user.sees("is paused!");
}

#[test]
fn the_first_change_creates_the_file() {
    let mut user = User::new();
    fs::remove_file(user.file()).unwrap();
    user.restart();
    user.sees("No projects yet");
    assert_eq!(
        user.press("Enter n House Enter n Paint Enter Tab Enter"),
        "Projects > Project > Issue"
    );
    assert_eq!(user.saved_issue(1).title, "Paint");
    assert_eq!(user.press("Esc Esc n House Enter"), "Projects > NewProject");
    user.sees("there is already a project `House`");
}

#[test]
fn a_damaged_file_is_named_with_its_cause_and_left_alone() {
    let user = User::new();
    for (json, cause) in [
        (String::new(), "EOF while parsing a value at line 1"),
        (SAMPLE.replacen("\"id\": 1,", "\"id\": 1", 1), "expected `,` or `}` at line 8"),
        (SAMPLE.replace("\"labels\"", "\"tags\""), "unknown field `tags`"),
        (SAMPLE.replace("\"id\": 13", "\"id\": 12"), "two issues have the id 12"),
        (SAMPLE.replace("Website", "Coin Cave"), "two projects are named `Coin Cave`"),
    ] {
        fs::write(user.file(), &json).unwrap();
        let (success, _, error) = run(&user, &[]);
        let expected = format!("tracker: issues.json is damaged: {cause}");
        assert!(!success && error.starts_with(&expected), "{error}");
        assert_eq!(fs::read_to_string(user.file()).unwrap(), json);
    }
}

#[test]
fn a_file_damaged_while_running_is_not_overwritten_and_no_text_is_lost() {
    for (typing, saving, id) in [("e !", "Ctrl-s", 12), ("Esc n Hello!", "Tab Tab Enter", 14)] {
        let mut user = User::reading();
        user.press(typing);
        fs::write(user.file(), "<<<<<<< HEAD").unwrap();
        user.press(saving);
        user.is_told("is damaged: expected value at line 1 column 1");
        user.app.desk.toast = None;
        user.app.receive(Message::FileChanged);
        user.is_told("is damaged");
        assert_eq!(fs::read_to_string(user.file()).unwrap(), "<<<<<<< HEAD");

        fs::write(user.file(), SAMPLE).unwrap();
        user.press(saving);
        assert!(user.saved_issue(id).title.ends_with('!'));
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let mut user = User::with(&format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")));
    assert_eq!(user.app.desk.data(), &User::new().saved());
    user.sees("Coin Cave");
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_symbolic_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let mut user = User::new();
    let link = user.folder.path().join("link.json");
    symlink(user.file(), &link).unwrap();
    fs::set_permissions(user.file(), fs::Permissions::from_mode(0o640)).unwrap();
    user.app = App::open(&link).unwrap();
    user.press("g 12 Enter x");
    assert!(link.is_symlink() && user.saved_issue(12).closed);
    assert_eq!(user.file().metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn text_from_the_file_cannot_emit_an_escape() {
    let bad = r"a\u001b[2Jb\u009b1m\u0007c\rd";
    let issue = format!(
        r#"{{"id": 1, "title": "{bad}", "description": "{bad}", "labels": ["{bad}"], "attachments": ["{bad}"]}}"#
    );
    let mut user =
        User::with(&format!(r#"{{"projects": [{{"name": "{bad}", "issues": [{issue}]}}]}}"#));
    for key in "Up Enter Tab Enter Enter g Esc e Tab Tab Esc d".split(' ') {
        user.press(key);
        user.sees("a[2Jb1mcd");
        assert!(!user.rows(80, 24).concat().contains(char::is_control), "after {key}");
    }

    let clean = "a\u{fffd}[2Jb\u{fffd}1m\u{fffd}c\u{fffd}d";
    assert_eq!(run(&user, &["--list"]).1, format!("1\topen\t{clean}\t{clean}\t{clean}\n"));
    fs::write(user.file(), format!(r#"{{"{bad}": 1}}"#)).unwrap();
    assert!(run(&user, &[]).2.contains(&format!("unknown field `{clean}`")));
}

#[test]
fn a_bad_argument_is_explained() {
    let user = User::new();
    for (arguments, error) in [
        (["--issue", "99"], "tracker: there is no issue #99\n"),
        (["--issue", "x"], "tracker: `x` is not an issue number\n"),
        (["--isue", "12"], "tracker: invalid option '--isue'; see --help\n"),
    ] {
        assert_eq!(run(&user, &arguments), (false, String::new(), error.to_owned()));
    }
}

#[test]
fn the_watcher_reports_each_change_once() {
    let user = User::new();
    let mut watcher = Watcher::new(&user.file());
    assert_eq!([watcher.look().is_some(), watcher.look().is_some()], [true, false]);
    fs::write(user.file(), r#"{"projects": []}"#).unwrap();
    assert_eq!([watcher.look().is_some(), watcher.look().is_some()], [true, false]);
}
