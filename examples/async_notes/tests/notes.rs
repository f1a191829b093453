use std::fs;

use async_notes::App;
use async_notes::screens::{Editor, Error, Event, Loading, ScreenId};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{self, Backspace, Char, Down, Enter, Esc, Null, Up};
use state_stack_test::Explorer;
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{self, UnboundedReceiver};

/// Stands for the moment at which a load arrives.
const ARRIVES: KeyCode = Null;

struct User {
    app: App,
    inbox: UnboundedReceiver<Event>,
    runtime: Runtime,
    folder: TempDir,
}

impl User {
    fn new() -> Self {
        let (folder, (events, inbox)) = (tempfile::tempdir().unwrap(), mpsc::unbounded_channel());
        let files = ["a", "b", "missing"].map(|name| folder.path().join(name));
        fs::write(&files[0], "\u{feff}one\r\n").unwrap();
        fs::write(&files[1], "two").unwrap();
        let runtime = Builder::new_current_thread().build().unwrap();
        Self { app: App::new(files.into(), events), inbox, runtime, folder }
    }

    fn receive(&mut self) -> Event {
        self.runtime.block_on(self.inbox.recv()).unwrap()
    }

    fn handle(&mut self, event: Event) -> String {
        self.runtime.block_on(self.app.handle(event)).unwrap();
        Terminal::new(TestBackend::new(12, 4)).unwrap().draw(|it| self.app.draw(it)).unwrap();
        self.app.stack.to_string()
    }

    fn press(&mut self, keys: &[KeyCode]) -> String {
        for &key in keys {
            self.handle(if key == ARRIVES { Event::Redraw } else { Event::Key(key) });
            while key == ARRIVES && self.app.stack.get::<Loading>().is_some() {
                let event = self.receive();
                self.handle(event);
            }
        }
        self.app.stack.to_string()
    }

    fn error(&self) -> &str {
        &self.app.stack.get::<Error>().unwrap().0
    }
}

#[test]
fn a_yes_saves_and_keeps_the_mark_and_the_line_ends() {
    let mut user = User::new();
    let keys = [Enter, ARRIVES, Char('!'), Enter, Enter, Backspace, Esc, Char('y')];
    assert_eq!(user.press(&keys), "Files");
    assert_eq!(fs::read_to_string(user.folder.path().join("a")).unwrap(), "\u{feff}one\r\n!\r\n");
}

#[test]
fn a_save_that_fails_keeps_the_text() {
    let mut user = User::new();
    user.press(&[Down, Enter, ARRIVES, Char('!'), Esc]);
    fs::remove_file(user.folder.path().join("b")).unwrap();
    assert_eq!(user.press(&[Char('y')]), "Files > Editor > Error");
    assert!(user.error().starts_with("Not saved"));
    assert_eq!(user.app.stack.get::<Editor>().unwrap().text, "two!");
}

#[test]
fn a_cancelled_load_is_not_taken_for_the_next() {
    let mut user = User::new();
    user.press(&[Enter]);
    let late = user.receive();
    user.press(&[Esc, Down, Enter]);
    assert_eq!(user.handle(late), "Files > Loading");
    user.press(&[ARRIVES]);
    assert_eq!(user.app.stack.get::<Editor>().unwrap().text, "two");
}

#[test]
fn errors_queue_and_a_load_ends_beneath_one() {
    let mut user = User::new();
    user.press(&[Down, Down, Enter]);
    user.app.desk.errors.push_back("Offline".into());
    assert_eq!(user.press(&[ARRIVES]), "Files > Error");
    assert_eq!(user.error(), "Offline");
    user.press(&[Enter]);
    assert!(user.error().starts_with("Cannot read"));
    assert_eq!(user.press(&[Enter]), "Files");
}

#[test]
fn no_keys_panic_or_leave_the_user_stuck() {
    let keys = [Up, Down, Enter, Esc, Backspace, Char('y'), Char('n'), ARRIVES];
    Explorer::for_app(User::new, |it| &it.app.stack, keys, |it, key| _ = it.press(&[*key]))
        .home(ScreenId::Files)
        .budget(5_000)
        .run()
        .assert_clean();
}

#[test]
fn the_recipe_shows_this_code() {
    let recipe = include_str!("../../../docs/recipes/host.md");
    let code = recipe.split("```rust,ignore").nth(1).unwrap().split("```").next().unwrap();
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(words(include_str!("../src/lib.rs")).contains(&words(code)));
}
