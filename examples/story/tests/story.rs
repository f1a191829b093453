//! The explorer finds the way to each ending, and the saves are tried along it.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use state_stack_test::{Explorer, Report};
use story::game::Bridge;
use story::save::SaveFile;
use story::screens::{Ending, Fight, Key, Key::*, ScreenId};
use story::{Story, draw};

fn screen(story: &Story) -> String {
    let mut terminal = Terminal::new(TestBackend::new(62, 20)).unwrap();
    terminal.draw(|frame| draw::everything(frame, story)).unwrap();
    let rows = terminal.backend().buffer().content.chunks(62);
    rows.flat_map(|row| row.iter().map(|it| it.symbol()).chain(["\n"])).collect()
}

static REPORT: LazyLock<Report<ScreenId, Key>> = LazyLock::new(|| {
    let press = |story: &mut Story, key: &Key| story.press(*key);
    let ends = |bridge| {
        move |_: &_, it: &Story| it.screens.get::<Ending>().is_some() && it.game.bridge == bridge
    };
    Explorer::for_app(Story::default, |it| &it.screens, [Up, Down, Left, Right, Enter], press)
        .home(ScreenId::Walk)
        .home(ScreenId::Ending)
        .progress(|_, it| (it.game.at, it.game.has_oil, it.game.has_pie, it.game.bridge))
        .progress(|stack, _| stack.get::<Fight>().map(|it| it.duel.clone()))
        .progress(|_, it| (it.game.at, it.game.goat, it.game.coins))
        .reach("fed", ends(Bridge::Fed))
        .reach("won", ends(Bridge::Won))
        .picture(|_, story| screen(story))
        .snapshots()
        .run()
});

#[test]
fn both_endings_can_be_reached_and_nothing_is_a_trap() {
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("story.html"), REPORT.html().to_string())
        .unwrap();
    REPORT.assert_clean();
}

#[test]
fn after_any_key_a_restart_shows_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::open(&folder.path().join("save")).unwrap();
    let mut unbroken = Story::default();
    for &key in
        ["fed", "won"].iter().flat_map(|it| REPORT.route_for(it).unwrap().iter().chain([&Enter]))
    {
        let mut story = file.load().unwrap();
        assert_eq!(screen(&story), screen(&unbroken));
        story.press(key);
        unbroken.press(key);
        file.save(&story).unwrap();
    }
}

/// Plays these keys, lets `edit` at the save, and loads it.
fn reloaded(keys: &[Key], edit: impl Fn(String) -> String) -> std::io::Result<Story> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    let (file, mut story) = (SaveFile::open(&path).unwrap(), Story::default());
    keys.iter().for_each(|key| story.press(*key));
    file.save(&story).unwrap();
    fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    file.load()
}

/// The pedlar has just handed over the oil.
const TO_THE_OIL: [Key; 7] = [Enter, Enter, Enter, Down, Left, Left, Enter];

#[test]
fn a_save_from_before_an_edit_to_its_script_is_salvaged_and_the_player_is_told() {
    // The identity of a call changes with its text.
    let as_of_another_line = |json: String| {
        let start = json.find("\"run ").unwrap() + 5;
        format!("{}0123456789abcdef{}", &json[..start], &json[start + 16..])
    };
    for (keys, has_oil) in [(&TO_THE_OIL[..], true), (&[Enter], false)] {
        let mut story = reloaded(keys, as_of_another_line).unwrap();
        assert_eq!((story.screens.to_string(), story.game.has_oil), ("Walk".into(), has_oil));
        assert!(screen(&story).contains("The story has changed"));
        story.press(Enter);
        assert!(!screen(&story).contains("The story has changed"));
    }
}

#[test]
fn a_save_that_an_editor_has_written_is_the_same() {
    let on_windows = |json: String| format!("\u{feff}{}\r\n", json.replace('\n', "\r\n"));
    let story = reloaded(&TO_THE_OIL, on_windows).unwrap();
    assert!(screen(&story).contains("For the ferry?"));
}

#[test]
fn a_damaged_save_and_a_second_game_are_refused() {
    let error = reloaded(&TO_THE_OIL, |json| json[..json.len() / 2].into()).err().unwrap();
    assert!(error.to_string().contains("EOF"), "{error}");

    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| SaveFile::open(&folder.path().join("save")));
    assert!(first.is_ok() && second.is_err());
}
