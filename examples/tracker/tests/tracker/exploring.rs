//! Lets `state-stack-test` play the tracker.

use std::fs;
use std::path::Path;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::prelude::IntoCrossterm;
use state_stack_test::{AppExplorer, Explorer};
use tempfile::TempDir;
use tracker::data::{Data, IssueId};
use tracker::screens::{Attach, Screen, ScreenId};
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

fn inputs() -> impl Iterator<Item = Input> {
    use KeyCode::*;
    let moving = [Up, Down, Left, Right, Home, End, PageUp, PageDown, Tab, BackTab];
    let named = [Enter, Esc, Backspace, F(1)].into_iter().chain(moving);
    let keys = named.chain("gneadxyjkq?".chars().map(Char)).map(Input::Key);
    keys.chain(['s', 'g', 'c'].map(Input::Ctrl)).chain([
        Input::Number(1),
        Input::Number(12),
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
        Input::Key(KeyCode::Esc) => {
            let before = app.stack.to_string();
            app.key(KeyCode::Esc.into());
            // Another way out would keep a screen from being a trap.
            assert!(before == "Projects" || app.stack.to_string() != before, "Escape does nothing");
        }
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
    fs::create_dir_all(folder.path().join("work/logs")).unwrap();
    fs::write(folder.path().join("work/logs/crash.txt"), "").unwrap();
    folder
}

/// Drawing changes the app, so it is part of each input, and the picture is of the last frame.
struct Session {
    app: App,
    terminal: Option<Terminal<TestBackend>>,
}

impl Session {
    fn draw(&mut self) {
        let Self { app, terminal } = self;
        terminal.iter_mut().for_each(|it| _ = it.draw(|frame| app.draw(frame)).unwrap());
    }
}

fn in_colour(screen: &Buffer) -> String {
    let word = |cells: &[Cell]| {
        let text: String = cells.iter().map(Cell::symbol).collect();
        cells[0].style().into_crossterm().apply(text).to_string()
    };
    let line = |row: &[Cell]| {
        row.chunk_by(|a, b| a.style() == b.style()).map(word).collect::<String>() + "\n"
    };
    screen.content().chunks(screen.area.width.into()).map(line).collect()
}

fn explorer(folder: &Path, size: Option<(u16, u16)>) -> AppExplorer<'_, Screen, Session, Input> {
    let data = Data::parse(SAMPLE).unwrap();
    let start = move || {
        let app = App::new(Desk::new(Store::in_memory(data.clone()), folder.join("work")));
        let terminal =
            size.map(|(width, height)| Terminal::new(TestBackend::new(width, height)).unwrap());
        let mut session = Session { app, terminal };
        session.draw();
        session
    };
    let explorer = Explorer::for_app(
        start,
        |it| &it.app.stack,
        inputs(),
        |session, input| {
            play(&mut session.app, *input);
            session.draw();
        },
    );
    explorer
        .weight(move |stack, _, input| {
            // What lies above the test's own folder differs from run to run.
            let shown = stack.get::<Attach>().and_then(|it| it.picker.top());
            let is_at_the_top = shown.is_some_and(|picker::Picker::Folder(it)| it.path() == folder);
            u32::from(
                !(is_at_the_top && matches!(input, Input::Key(KeyCode::Left | KeyCode::Backspace))),
            )
        })
        .picture(|_, it| {
            it.terminal.as_ref().map(|it| in_colour(it.backend().buffer())).unwrap_or_default()
        })
}

fn with_rules(folder: &Path) -> AppExplorer<'_, Screen, Session, Input> {
    explorer(folder, None)
        .home(ScreenId::Projects)
        .invariant("an open project exists", |stack, Session { app, .. }| match stack.top() {
            Some(Screen::Project(it)) => app.desk.data().project(&it.name).is_some(),
            _ => true,
        })
        .invariant("an open issue exists", |stack, Session { app, .. }| match stack.top() {
            Some(Screen::Issue(it)) => app.desk.data().issue(it.id).is_some(),
            _ => true,
        })
}

#[test]
fn no_inputs_panic_or_leave_the_user_stuck() {
    with_rules(folder().path()).budget(150_000).run().assert_clean();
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
    let report = explorer(folder().path(), Some((30, 8))).budget(2_000).run();
    assert!(report.findings().is_empty(), "{report}");
}

#[test]
#[ignore = "`docs/pictures/report.sh` runs it, for the page that the manual shows"]
fn a_false_invariant_gets_a_film_of_the_real_screens() {
    let folder = folder();
    let explorer = explorer(folder.path(), Some((72, 14)))
        .invariant("no edit is ever left unsaved", |stack, _| {
            !stack.to_string().ends_with("Edit > Discard")
        });
    let page = explorer.budget(150_000).run().html().to_string();
    assert!(page.contains("Edit &gt; Discard"));
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tracker.html"), page).unwrap();
}
