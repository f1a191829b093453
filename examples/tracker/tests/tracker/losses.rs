//! Ways to lose text: a second tracker, a write that fails, and a key that does not type.

use std::{fs, mem, thread};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tracker::data::Draft;
use tracker::{App, Store};

use crate::user::User;

#[test]
fn two_trackers_keep_each_others_issues() {
    let user = User::new();
    let (file, before) = (user.file(), user.saved().issues().count());
    let add_issues = || {
        let mut store = Store::open(&file).unwrap();
        for _ in 0..200 {
            let draft = Draft { title: "new".into(), ..Draft::default() };
            store.change(|data| data.add_issue("Website", draft)).unwrap();
        }
    };
    thread::scope(|scope| _ = [scope.spawn(add_issues), scope.spawn(add_issues)]);
    assert_eq!(user.saved().issues().count(), before + 400);
}

#[test]
fn two_trackers_keep_each_others_drafts() {
    let mut user = User::reading();
    user.press("e 1");
    let second = App::open(&user.file()).unwrap();
    let first = mem::replace(&mut user.app, second);
    user.press("g 13 Enter e 2 Ctrl-c");
    drop(first);
    for _ in 0..2 {
        user.restart();
        user.press("Ctrl-s");
    }
    assert!(user.saved_issue(12).title.ends_with('1') && user.saved_issue(13).title.ends_with('2'));
}

#[test]
fn a_first_write_that_fails_leaves_no_file() {
    let mut user = User::new();
    let obstacle = user.file().with_added_extension("new");
    fs::remove_file(user.file()).unwrap();
    fs::create_dir(&obstacle).unwrap();
    user.restart();
    assert_eq!(user.press("n House Enter"), "Projects > NewProject");
    user.is_told("Not saved: cannot write");
    assert!(!user.file().exists());

    fs::remove_dir(obstacle).unwrap();
    user.press("Enter");
    assert_eq!(user.saved().projects[0].name, "House");
}

#[test]
fn quitting_asks_if_the_draft_cannot_be_kept() {
    // Folders in the way stand for a read-only one, which would not stop root.
    for obstacle in ["issues.json.screens.lock", "issues.json.screens.new"] {
        let mut user = User::new();
        let obstacle = user.folder.path().join(obstacle);
        _ = fs::remove_file(&obstacle);
        fs::create_dir(obstacle).unwrap();
        user.restart();
        assert_eq!(
            user.press("g 12 Enter e ! Ctrl-c"),
            "Projects > Project > Issue > Edit > Discard"
        );
        assert_eq!(user.press("Ctrl-c n"), "Projects > Project > Issue > Edit");
        assert_eq!(user.press("Ctrl-c y"), "");
    }
}

#[test]
fn alt_gr_types() {
    let mut user = User::reading();
    user.press("e");
    for letter in "@€ą".chars() {
        user.app
            .key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL | KeyModifiers::ALT));
    }
    user.press("Ctrl-s");
    assert!(user.saved_issue(12).title.ends_with("@€ą"));
}

#[test]
fn screens_that_an_editor_has_saved_are_restored() {
    let mut user = User::reading();
    user.press("e !");
    let file = user.file().with_added_extension("screens");
    let json = fs::read_to_string(&file).unwrap();
    fs::write(file, format!("\u{feff}{}", json.trim_end().replace('\n', "\r\n"))).unwrap();
    user.restart();
    user.sees("is paused!");
}
