//! Links, tabs, messages and toasts.

use std::time::Duration;

use crate::user::User;

#[test]
fn a_link_enters_every_screen_and_back_walks_home() {
    let mut user = User::reading();
    user.sees("Projects > Coin Cave > #12");
    user.sees("2. Wait a minute.");
    assert_eq!(user.app.desk.recent, [12], "the issue's enter hook");
    assert_eq!(user.press("Esc"), "Projects > Project");
    assert_eq!(user.press("Esc"), "Projects");
    user.sees("> Coin Cave");
    assert_eq!(user.press("Esc"), "Projects");
}

#[test]
fn a_link_into_the_open_project_keeps_its_place() {
    let links: [fn(&mut User); 2] =
        [|user| user.app.open_issue(9).unwrap(), |user| _ = user.press("g 9 Enter")];
    for follow in links {
        let mut user = User::new();
        user.press("Down Enter Tab Down Enter Down Enter");
        follow(&mut user);
        user.sees("Coin Cave > #9");
        user.press("Esc");
        user.sees("Labels > bug");
        user.sees("> #12");
    }
}

#[test]
fn a_link_into_another_project_opens_that_one() {
    for start in ["", "Down Enter", "Down Enter Enter", "Down Enter Enter e", "Down Enter n"] {
        let mut user = User::new();
        user.press(start);
        assert_eq!(user.press("Ctrl-g #5 Enter"), "Projects > Project > Issue");
        user.sees("Projects > Website > #5");
    }
    let mut user = User::reading();
    user.app.open_issue(5).unwrap();
    user.sees("Projects > Website > #5");
}

#[test]
fn a_link_to_nothing_says_so() {
    let mut user = User::new();
    assert_eq!(user.app.open_issue(99).unwrap_err(), "there is no issue #99");
    assert_eq!(user.press("g 99 Enter"), "Projects > GoTo");
    user.sees("there is no issue #99");
    user.press("x Enter");
    user.sees("`99x` is not an issue number");
}

#[test]
fn each_tab_keeps_its_own_stack_and_back_at_its_root_leaves_the_project() {
    let mut user = User::new();
    user.press("Down Enter Down Tab Down Down Enter Tab");
    user.sees("> #3   Draw a title screen");
    user.press("Tab");
    user.sees("> #8");
    user.press("Tab");
    user.sees("Labels > levels");
    assert_eq!(user.press("Esc"), "Projects > Project");
    user.sees("> levels");
    assert_eq!(user.press("Esc"), "Projects");
}

#[test]
fn a_change_elsewhere_reaches_the_issue_under_help() {
    let mut user = User::reading();
    user.press("?");
    let stack = user.elsewhere(|data| data.issue_mut(12).unwrap().closed = true);
    assert_eq!(stack, "Projects > Project > Issue > Help");
    user.sees("#12 was changed elsewhere");

    let stack = user.elsewhere(|data| data.projects[1].issues.retain(|issue| issue.id != 12));
    assert_eq!(stack, "Projects > Project");
    user.sees("#12 was removed elsewhere");
}

#[test]
fn a_removed_project_closes_with_all_above_it() {
    let mut user = User::reading();
    assert_eq!(user.press("e F1"), "Projects > Project > Issue > Edit > Help");
    assert_eq!(user.elsewhere(|data| data.projects.truncate(1)), "Projects");
    user.sees("Coin Cave was removed elsewhere");
    user.sees("> Website");
}

#[test]
fn a_toast_takes_no_keys_and_expires() {
    let mut user = User::reading();
    assert_eq!(user.press("x Esc"), "Projects > Project");
    assert!(user.saved_issue(12).closed);
    user.app.tick(Duration::from_secs(2));
    user.sees("Closed #12");
    user.app.tick(Duration::from_secs(1));
    assert!(!user.screen().contains("Closed #12"));
}

#[test]
fn a_long_description_scrolls_to_its_end_and_no_further() {
    let mut user = User::reading();
    user.elsewhere(|data| data.issue_mut(12).unwrap().description = "word ".repeat(900) + "fin");
    user.app.desk.toast = None;
    user.press("End Down Down");
    user.sees("fin");
    user.press("Up");
    assert!(!user.screen().contains("fin"));
}

#[test]
fn every_screen_fills_a_tiny_window_without_a_crash() {
    for keys in
        ["", "x", "Esc Tab", "Esc Esc n name", "Esc n title Tab Tab", "e ! Esc", "a", "g", "?"]
    {
        let mut user = User::reading();
        user.press(keys);
        for (width, height) in
            [0, 1, 2, 5, 9].into_iter().flat_map(|x| [0, 1, 3, 5, 9].map(|y| (x, y)))
        {
            assert_eq!(user.rows(width, height).len(), usize::from(height));
        }
    }
}
