use std::fs;
use std::path::PathBuf;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tempfile::TempDir;
use tracker::data::{Data, Issue};
use tracker::{App, Desk, Message, Store};

pub const SAMPLE: &str = include_str!("../../sample.json");

pub struct User {
    pub app: App,
    pub folder: TempDir,
}

impl User {
    pub fn new() -> Self {
        Self::with(SAMPLE)
    }

    pub fn with(json: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("issues.json");
        fs::write(&file, json).unwrap();
        Self { app: App::open(&file).unwrap(), folder }
    }

    /// On the page of issue 12.
    pub fn reading() -> Self {
        let mut user = Self::new();
        user.app.open_issue(12).unwrap();
        user
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("issues.json")
    }

    pub fn restart(&mut self) {
        // The old run must let go of its screens first.
        self.app = App::new(Desk::new(Store::in_memory(Data::default()), PathBuf::new()));
        self.app = App::open(&self.file()).unwrap();
    }

    /// Each word is the name of a key, or text to type with `_` for a space. Returns the stack.
    pub fn press(&mut self, words: &str) -> String {
        for key in words.split_whitespace().flat_map(keys) {
            self.app.key(key);
            self.app.save_screens();
            self.screen();
        }
        self.path()
    }

    /// Changes the file as another program would, and delivers the watcher's message.
    pub fn elsewhere(&mut self, change: impl FnOnce(&mut Data)) -> String {
        let mut data = self.saved();
        change(&mut data);
        fs::write(self.file(), serde_json::to_string(&data).unwrap()).unwrap();
        self.app.receive(Message::FileChanged);
        self.path()
    }

    /// The screens, without the stacks inside them.
    fn path(&self) -> String {
        Vec::from_iter(self.app.stack.iter().map(|it| it.id().to_string())).join(" > ")
    }

    pub fn saved(&self) -> Data {
        Data::parse(&fs::read_to_string(self.file()).unwrap()).unwrap()
    }

    pub fn saved_issue(&self, id: u32) -> Issue {
        self.saved().issue(id).unwrap().clone()
    }

    pub fn rows(&mut self, width: u16, height: u16) -> Vec<String> {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        let cells = terminal.backend().buffer();
        (0..height).map(|y| (0..width).map(|x| cells[(x, y)].symbol()).collect()).collect()
    }

    pub fn screen(&mut self) -> String {
        self.rows(80, 24).join("\n")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "`{text}` is not on the screen:\n{screen}");
    }

    #[track_caller]
    pub fn is_told(&self, text: &str) {
        let toast = &self.app.desk.toast.as_ref().expect("there is no toast").text;
        assert!(toast.contains(text), "the toast says: {toast}");
    }
}

fn keys(word: &str) -> Vec<KeyEvent> {
    let code = match word {
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Up" => KeyCode::Up,
        "Down" => KeyCode::Down,
        "Left" => KeyCode::Left,
        "End" => KeyCode::End,
        "Backspace" => KeyCode::Backspace,
        "F1" => KeyCode::F(1),
        _ => {
            let (text, modifiers) = match word.strip_prefix("Ctrl-") {
                Some(letter) => (letter, KeyModifiers::CONTROL),
                None => (word, KeyModifiers::NONE),
            };
            let key = |letter| KeyEvent::new(KeyCode::Char(letter), modifiers);
            return text.replace('_', " ").chars().map(key).collect();
        }
    };
    vec![code.into()]
}
