use std::path::Path;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Up};

use crate::game::Item;
use crate::screens::Screen;
use crate::{App, draw};

const MANUAL: &str = include_str!("../../docs/examples.md");
const TO_THE_DIALOG: [KeyCode; 6] = [Enter, Down, Enter, Enter, Up, Enter];

impl App<'_> {
    fn after(keys: &[KeyCode]) -> Self {
        let mut app = Self::new(Path::new(""));
        app.type_in(keys);
        app
    }

    fn type_in(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|key| self.handle(*key));
    }

    fn screen(&self, width: u16, height: u16) -> Vec<String> {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw::everything(frame, &self.stack, &self.game)).unwrap();
        let cells = terminal.backend().buffer();
        let row = |y| (0..width).map(|x| cells[(x, y)].symbol()).collect::<String>();
        (0..height).map(|y| row(y).trim_end().to_owned()).collect()
    }
}

#[test]
fn the_walk_discards_the_herb_and_backs_out() {
    let mut out = Vec::new();
    App::after(&[]).play_by_itself(&mut out).unwrap();
    let expected = "\
Enter  Field > Items
Down   Field > Items
Enter  Field > Items > List
Enter  Field > Items > List > Action
Up     Field > Items > List > Action
Enter  Field > Items > List > Action > Confirm
Down   Field > Items > List > Action > Confirm
Enter  Field > Items > List
Esc    Field > Items
Esc    Field
You discard the Herb. Left: [Sword, Bow, Torch, Rope, Scroll]
";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn no_and_escape_both_keep_the_herb() {
    for key in [Enter, Esc] {
        let mut app = App::after(&TO_THE_DIALOG);
        app.handle(key);
        assert_eq!(app.stack.to_string(), "Field > Items > List > Action");
        assert!(app.game.bag.contains(&Item::Herb));
    }
}

#[test]
fn using_an_item_closes_every_menu() {
    let app = App::after(&[Enter, Down, Enter, Enter, Enter]);
    assert_eq!((app.stack.to_string().as_str(), app.game.health), ("Field", 20));
}

#[test]
fn the_cursor_stays_on_a_list_that_shrinks() {
    let give_last_tool = [Enter, Down, Enter, Up, Enter, Down, Enter];
    assert!(App::after(&give_last_tool).screen(70, 13).concat().contains("> Torch"));

    let give_only_spell_then_select = [Enter, Up, Enter, Enter, Down, Enter, Enter];
    let app = App::after(&give_only_spell_then_select);
    assert_eq!(app.stack.to_string(), "Field > Items > List");
    assert!(app.screen(70, 13).concat().contains("(none)"));
}

#[test]
fn the_same_dialog_asks_before_leaving() {
    assert!(!App::after(&[Esc, Enter]).stack.is_finished());
    assert!(App::after(&[Esc, Down, Enter]).stack.is_finished());
}

#[test]
fn mountains_stop_the_hero() {
    assert_eq!(App::after(&[Left; 9]).game.hero, (2, 6));
}

#[test]
fn a_tiny_window_is_filled_without_a_crash() {
    let app = App::after(&TO_THE_DIALOG);
    for (width, height) in (0..70).step_by(3).flat_map(|x| (0..13).map(move |y| (x, y))) {
        assert_eq!(app.screen(width, height).len(), usize::from(height));
    }
}

#[test]
fn a_dialog_that_was_saved_open_still_gets_its_answer() {
    let file = std::env::temp_dir().join(format!("herb_menu-{}.json", std::process::id()));
    let mut app = App::new(&file);
    app.handle(Char('l'));
    assert!(app.game.message.starts_with("Could not load"));
    app.type_in(&TO_THE_DIALOG);
    app.handle(Char('s'));
    let on_windows = std::fs::read_to_string(&file).unwrap().replace('\n', "\r\n");
    std::fs::write(&file, format!("\u{feff}{on_windows}")).unwrap();

    let mut app = App::new(&file);
    app.type_in(&[Char('l'), Down, Enter]);
    std::fs::remove_file(&file).unwrap();
    assert_eq!(app.game.message, "You discard the Herb.");
}

#[test]
fn a_dialog_that_nothing_waits_for_is_closed_on_loading() {
    let file = std::env::temp_dir().join(format!("herb_menu-stale-{}.json", std::process::id()));
    let asking = App::after(&TO_THE_DIALOG);
    let states = Vec::from_iter(asking.stack.iter());
    std::fs::write(&file, serde_json::to_string(&(states, &asking.game)).unwrap()).unwrap();

    let mut app = App::new(&file);
    app.handle(Char('l'));
    std::fs::remove_file(&file).unwrap();
    assert_eq!((&*app.game.message, app.stack.depth()), ("Loaded.", asking.stack.depth() - 1));
}

#[test]
fn the_manual_shows_the_real_screen() {
    let picture = App::after(&TO_THE_DIALOG).screen(70, 13).join("\n");
    assert!(
        MANUAL.replace('\r', "").contains(&picture),
        "put this in docs/examples.md:\n{picture}"
    );
}

#[test]
fn the_manual_shows_the_real_graph() {
    let diagram = format!("```mermaid\n{}```", Screen::GRAPH.mermaid());
    assert!(
        MANUAL.replace('\r', "").contains(&diagram),
        "put this in docs/examples.md:\n{diagram}"
    );
}
