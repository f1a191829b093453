//! `cargo run --manifest-path examples/async_notes/Cargo.toml -- FILE..`

#![forbid(unsafe_code)]

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::thread;

use async_notes::App;
use async_notes::screens::Event;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};
use tokio::sync::mpsc;

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let files = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    if files.is_empty() || !io::stdout().is_terminal() {
        eprintln!("usage, in a terminal: async_notes FILE..");
        std::process::exit(2);
    }
    let outcome = run(files, &mut ratatui::try_init()?).await;
    ratatui::restore();
    outcome
}

async fn run(files: Vec<PathBuf>, terminal: &mut DefaultTerminal) -> io::Result<()> {
    let (events, mut inbox) = mpsc::unbounded_channel();
    let mut app = App::new(files, events.clone());
    thread::spawn(move || while events.send(read_terminal()).is_ok() {});
    while !app.stack.is_finished() {
        terminal.draw(|frame| app.draw(frame))?;
        let event = inbox.recv().await.expect("the app has a sender");
        app.handle(event).await?;
    }
    Ok(())
}

fn read_terminal() -> Event {
    match event::read().map(|it| it.as_key_press_event()) {
        Ok(Some(key)) if key.modifiers != KeyModifiers::CONTROL => Event::Key(key.code),
        Ok(Some(key)) if key.code == KeyCode::Char('c') => Event::Key(KeyCode::Esc),
        Ok(_) => Event::Redraw,
        Err(error) => Event::TerminalFailed(error),
    }
}
