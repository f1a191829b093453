//! The wizard, editing, and the picker.

use std::fs;
use std::path::Path;

use tracker::data::Issue;

use crate::user::User;

#[test]
fn the_wizard_keeps_its_answers_on_back_and_gives_one_result() {
    let mut user = User::new();
    user.press("Enter n Enter");
    user.sees("step 1 of 3");
    user.press("Slow_start Enter one Enter two Tab bug,_speed Esc Esc");
    user.sees("step 1 of 3");
    assert_eq!(user.saved().issues().count(), 9);

    assert_eq!(user.press("! Enter Tab Enter"), "Projects > Project > Issue");
    user.sees("Website > #14");
    let expected = Issue {
        id: 14,
        title: "Slow start!".into(),
        description: "one\ntwo".into(),
        labels: vec!["bug".into(), "speed".into()],
        ..Issue::default()
    };
    assert_eq!((user.saved_issue(14), user.saved().issues().count()), (expected, 10));
}

#[test]
fn leaving_the_wizard_asks_only_if_it_holds_an_answer() {
    let mut user = User::new();
    assert_eq!(user.press("Enter n Esc"), "Projects > Project");
    assert_eq!(user.press("n Oops Esc"), "Projects > Project > NewIssue > Discard");
    assert_eq!(user.press("y"), "Projects > Project");

    user.press("n Oops");
    user.app.open_issue(12).unwrap();
    user.sees("Discard what you typed?");
    user.press("y");
    user.sees("Coin Cave > #12");
    assert_eq!(user.saved().issues().count(), 9);
}

#[test]
fn leaving_an_edited_issue_asks_first() {
    let mut user = User::reading();
    let before = user.saved();
    assert_eq!(user.press("e ! Backspace Esc"), "Projects > Project > Issue");
    assert_eq!(user.press("e ! Esc"), "Projects > Project > Issue > Edit > Discard");
    for no in ["n", "Esc Esc"] {
        assert_eq!(user.press(no), "Projects > Project > Issue > Edit");
        user.sees("is paused!");
    }
    assert_eq!(user.press("Esc y"), "Projects > Project > Issue");
    assert_eq!(user.saved(), before);
}

#[test]
fn a_link_asks_too_and_is_followed_after_a_yes() {
    let links: [fn(&mut User); 2] = [
        |user| _ = user.press("Ctrl-g 5 Enter"),
        |user| {
            user.press("F1");
            user.app.open_issue(5).unwrap();
        },
    ];
    for follow in links {
        let mut user = User::reading();
        user.press("e !");
        follow(&mut user);
        user.sees("Discard what you typed?");
        assert_eq!(user.press("y"), "Projects > Project > Issue");
        user.sees("Website > #5");
    }
}

#[test]
fn saving_keeps_what_was_changed_elsewhere_in_other_fields() {
    let mut user = User::reading();
    user.press("e !");
    user.elsewhere(|data| data.issue_mut(12).unwrap().labels.push("urgent".into()));
    user.sees("#12 was changed elsewhere while you edited it");
    assert_eq!(user.press("Ctrl-s"), "Projects > Project > Issue");
    let issue = user.saved_issue(12);
    assert_eq!(issue.title, "The clock runs while the game is paused!");
    assert_eq!(issue.labels, ["bug", "urgent"]);
}

#[test]
fn a_removal_elsewhere_does_not_take_unsaved_text() {
    let mut user = User::reading();
    user.press("e !");
    assert_eq!(user.elsewhere(|data| data.projects.clear()), "Projects > Project > Issue > Edit");
    user.press("Ctrl-s");
    user.sees("Not saved: there is no issue #12");
    assert_eq!(user.press("Esc y Esc Esc"), "Projects");
}

#[test]
fn an_issue_needs_a_title() {
    let mut user = User::reading();
    assert_eq!(user.press("e Ctrl-a Ctrl-k Ctrl-s"), "Projects > Project > Issue > Edit");
    user.sees("an issue needs a title");
}

#[test]
fn the_picker_attaches_a_real_file() {
    let mut user = User::reading();
    fs::create_dir(user.folder.path().join("logs")).unwrap();
    fs::write(user.folder.path().join("logs/crash.log"), "").unwrap();

    assert_eq!(user.press("a Enter Esc"), "Projects > Project > Issue > Attach");
    assert_eq!(user.press("Esc"), "Projects > Project > Issue");
    assert!(user.saved_issue(12).attachments.is_empty());

    user.press("a Enter");
    user.sees("> crash.log");
    assert_eq!(user.press("Enter a Enter Enter"), "Projects > Project > Issue");
    assert_eq!(user.saved_issue(12).attachments, [Path::new("logs/crash.log")]);
    user.press("d");
    assert!(user.saved_issue(12).attachments.is_empty());
}

#[test]
fn a_form_with_no_edits_follows_the_file() {
    let mut user = User::reading();
    user.press("e");
    user.elsewhere(|data| data.issue_mut(12).unwrap().title = "Renamed".into());
    user.sees("│ Renamed");
    assert_eq!(user.press("Esc"), "Projects > Project > Issue");
}
