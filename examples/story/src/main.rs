//! `cargo run --manifest-path examples/story/Cargo.toml [-- SAVE_FILE]`

#![forbid(unsafe_code)]

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};
use story::save::SaveFile;
use story::screens::Key;
use story::{Story, draw};

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).map_or("story.save.json".into(), PathBuf::from);
    if !io::stdout().is_terminal() {
        eprintln!("story: this needs a terminal");
    } else if let Err(error) = run(&path) {
        eprintln!("story: {path:?}: {}", error.to_string().replace(char::is_control, "?"));
    } else {
        return ExitCode::SUCCESS;
    }
    ExitCode::FAILURE
}

fn run(path: &Path) -> io::Result<()> {
    let file = SaveFile::open(path)?;
    let story = file.load()?;
    let outcome = play(story, &file, &mut ratatui::try_init()?);
    ratatui::restore();
    outcome
}

fn play(mut story: Story, file: &SaveFile, terminal: &mut DefaultTerminal) -> io::Result<()> {
    loop {
        terminal.draw(|frame| draw::everything(frame, &story))?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        story.press(match key.code {
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Up | KeyCode::Char('k') => Key::Up,
            KeyCode::Down | KeyCode::Char('j') => Key::Down,
            KeyCode::Left | KeyCode::Char('h') => Key::Left,
            KeyCode::Right | KeyCode::Char('l') => Key::Right,
            KeyCode::Enter | KeyCode::Char(' ') => Key::Enter,
            _ => continue,
        });
        file.save(&story)?;
    }
}
