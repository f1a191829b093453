//! Lets `state-stack-test` play the tracker.

use std::path::Path;
use std::{fs, mem};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use state_stack::Machine;
use state_stack_test::Explorer;
use tempfile::TempDir;
use tracker::data::{Data, IssueId};
use tracker::screens::{Screen, ScreenId, ScreenStack};
use tracker::{App, Desk, Store};

use crate::user::SAMPLE;

#[derive(Debug, Clone, Copy)]
enum Input {
    Key(KeyCode),
    Ctrl(char),
    /// Types an issue's number, and Enter.
    Number(IssueId),
    Link(IssueId),
    RemoveIssue(IssueId),
    RemoveLastProject,
}

/// There is no key for the parent folder, since the picker would leave the test's own.
fn inputs() -> impl Iterator<Item = Input> {
    let named = [KeyCode::Enter, KeyCode::Esc, KeyCode::Tab, KeyCode::Down, KeyCode::F(1)];
    let keys = named.into_iter().chain("gneadxy".chars().map(KeyCode::Char)).map(Input::Key);
    keys.chain([Input::Ctrl('s'), Input::Ctrl('g'), Input::Number(1), Input::Number(12)]).chain([
        Input::Link(2),
        Input::RemoveIssue(1),
        Input::RemoveLastProject,
    ])
}

fn play(app: &mut App, input: Input) {
    let mut elsewhere = |change: &dyn Fn(&mut Data)| {
        let old = app.desk.data().clone();
        let mut data = old.clone();
        change(&mut data);
        app.desk.store = Store::in_memory(data);
        app.stack.reloaded(&mut app.desk, &old);
    };
    match input {
        Input::RemoveIssue(id) => elsewhere(&|data| {
            data.projects.iter_mut().for_each(|it| it.issues.retain(|issue| issue.id != id));
        }),
        Input::RemoveLastProject => elsewhere(&|data| _ = data.projects.pop()),
        Input::Key(code) => app.key(code.into()),
        Input::Ctrl(letter) => app.key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)),
        Input::Number(id) => {
            id.to_string().chars().for_each(|digit| app.key(KeyCode::Char(digit).into()));
            app.key(KeyCode::Enter.into());
        }
        Input::Link(id) => _ = app.open_issue(id),
    }
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("logs")).unwrap();
    fs::write(folder.path().join("logs/crash.txt"), "").unwrap();
    folder
}

/// The explorer holds the stack, and lends it to the app for each input.
fn explorer<'a>(
    folder: &'a Path,
    mut after_each: impl FnMut(&mut App) + 'a,
) -> Explorer<'a, Screen, App, Input> {
    let data = Data::parse(SAMPLE).unwrap();
    let start = move || {
        let mut app = App::new(Desk::new(Store::in_memory(data.clone()), folder.to_owned()));
        (mem::replace(&mut app.stack, Screen::empty_stack()), app)
    };
    Explorer::new(start, inputs(), move |stack: &mut ScreenStack, app, input| {
        mem::swap(stack, &mut app.stack);
        play(app, *input);
        after_each(app);
        mem::swap(stack, &mut app.stack);
    })
}

fn with_rules(folder: &Path) -> Explorer<'_, Screen, App, Input> {
    explorer(folder, |_| {})
        .home(ScreenId::Projects)
        .invariant("an open project exists", |stack, app| match stack.top() {
            Some(Screen::Project(it)) => app.desk.data().project(&it.name).is_some(),
            _ => true,
        })
        .invariant("an open issue exists", |stack, app| match stack.top() {
            Some(Screen::Issue(it)) => app.desk.data().issue(it.id).is_some(),
            _ => true,
        })
}

#[test]
fn no_inputs_panic_or_leave_the_user_stuck() {
    with_rules(folder().path()).budget(60_000).run().assert_clean();
}

#[test]
fn discarding_a_form_closes_the_screens_whose_data_went_meanwhile() {
    use Input::{Key, Link, RemoveLastProject};
    use KeyCode::{Char, Enter, Esc};

    let folder = folder();
    let rest = [Key(Char('y')), RemoveLastProject, RemoveLastProject, Key(Esc), Key(Char('y'))];
    for to_form in [[Key(Enter), Key(Char('n'))], [Link(2), Key(Char('e'))]] {
        with_rules(folder.path()).replay(to_form.into_iter().chain(rest));
    }
}

#[test]
fn whatever_the_inputs_lead_to_can_be_drawn() {
    let folder = folder();
    let mut terminal = Terminal::new(TestBackend::new(30, 8)).unwrap();
    let draw = |app: &mut App| _ = terminal.draw(|frame| app.draw(frame)).unwrap();
    let report = explorer(folder.path(), draw).budget(2_000).run();
    assert!(report.findings().is_empty(), "{report}");
}
