//! Lets `state-stack-test` play the menu, with the keys that a player has.

use std::path::{Path, PathBuf};
use std::{env, fs, process};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};
use state_stack_test::{AppExplorer, Explorer};

use crate::screens::{Action, List, Screen, ScreenId, ScreenStack};
use crate::{App, draw};

const KEYS: [KeyCode; 9] = [Up, Down, Left, Right, Enter, Esc, Char('q'), Char('s'), Char('l')];

fn save_file(test: &str) -> PathBuf {
    env::temp_dir().join(format!("herb_menu-{}-{test}.json", process::id()))
}

fn explorer<'a>(
    file: &'a Path,
    mut after_each: impl FnMut(&App) + 'a,
) -> AppExplorer<'a, Screen, App<'a>, KeyCode> {
    // A new game must not find the save of the one before.
    let start = move || {
        _ = fs::remove_file(file);
        App::new(file)
    };
    let press = move |app: &mut App, key: &KeyCode| {
        let depth = app.stack.depth();
        app.handle(*key);
        // Another way out would keep a screen from being a trap.
        assert!(*key != Esc || app.stack.depth() != depth, "Escape does nothing");
        after_each(app);
    };
    // The disk is slow.
    Explorer::for_app(start, |app| &app.stack, KEYS, press)
        .weight(|_, _, key| if let Char(_) = key { 1 } else { 20 })
}

#[test]
fn no_keys_panic_or_leave_the_player_stuck() {
    let file = save_file("keys");
    let report = explorer(&file, |_| {})
        .home(ScreenId::Field)
        .invariant("the cursor is on an item", |stack, app| {
            stack
                .get::<List>()
                .is_none_or(|it| it.cursor.0 < app.game.items(it.category).len().max(1))
        })
        .invariant("actions are for an item in the bag", |stack, app| {
            stack.get::<Action>().is_none_or(|action| app.game.bag.contains(&action.item))
        })
        .budget(200_000)
        .run();
    _ = fs::remove_file(file);
    report.assert_clean();
}

#[test]
fn whatever_the_keys_lead_to_can_be_drawn_and_saved() {
    let (file, mut terminal) =
        (save_file("drawing"), Terminal::new(TestBackend::new(30, 8)).unwrap());
    let draw = |app: &App| {
        _ = terminal.draw(|frame| draw::everything(frame, &app.stack, &app.game)).unwrap()
    };
    let report = explorer(&file, draw)
        .invariant("a save loads as it was", |stack, _| {
            let json = serde_json::to_string(stack).unwrap();
            stack.is_finished()
                || serde_json::from_str(&json).is_ok_and(|it: ScreenStack| it == *stack)
        })
        .budget(3_000)
        .run();
    _ = fs::remove_file(file);
    report.assert_clean();
}
