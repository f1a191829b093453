//! An item menu, five states deep. Start reading at `screens.rs`.
//!
//! `cargo run --example herb_menu`

mod confirm;
mod draw;
#[cfg(test)]
mod exploring;
mod game;
mod input;
mod save;
mod screens;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use game::Game;
use input::Key;
use screens::{Field, ScreenStack};

const SAVE_FILE: &str = "herb_menu.save.json";

fn main() -> io::Result<()> {
    let mut app = App::new(Path::new(SAVE_FILE));
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return app.play_by_itself(&mut io::stdout());
    }
    // This also installs a panic hook that restores the terminal.
    let mut terminal = ratatui::try_init()?;
    let outcome = app.play(&mut terminal);
    ratatui::restore();
    outcome
}

struct App<'a> {
    stack: ScreenStack,
    game: Game,
    save_file: &'a Path,
}

impl<'a> App<'a> {
    fn new(save_file: &'a Path) -> Self {
        let mut game = Game::new();
        Self { stack: ScreenStack::new(&mut game, Field), game, save_file }
    }

    fn play(&mut self, terminal: &mut DefaultTerminal) -> io::Result<()> {
        while !self.stack.is_finished() {
            terminal.draw(|frame| draw::everything(frame, &self.stack, &self.game))?;
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Press => {}
                Event::Key(key) if key.modifiers != KeyModifiers::CONTROL => self.handle(key.code),
                Event::Key(key) if key.code == KeyCode::Char('c') => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// Discards the herb and backs out, printing the stack after each key.
    fn play_by_itself(&mut self, out: &mut impl Write) -> io::Result<()> {
        use KeyCode::{Down, Enter, Esc, Up};
        for key in [Enter, Down, Enter, Enter, Up, Enter, Down, Enter, Esc, Esc] {
            self.handle(key);
            writeln!(out, "{:<6} {}", format!("{key:?}"), self.stack)?;
        }
        writeln!(out, "{} Left: {:?}", self.game.message, self.game.bag)
    }

    fn handle(&mut self, key: KeyCode) {
        let Self { stack, game, .. } = self;
        match key {
            KeyCode::Up => _ = stack.press(game, Key::Up),
            KeyCode::Down => _ = stack.press(game, Key::Down),
            KeyCode::Left => _ = stack.press(game, Key::Left),
            KeyCode::Right => _ = stack.press(game, Key::Right),
            KeyCode::Enter => _ = stack.press(game, Key::Select),
            KeyCode::Esc => _ = stack.escape(game),
            KeyCode::Char('q') => stack.quit(game),
            KeyCode::Char('s') => self.save(),
            KeyCode::Char('l') => self.load(),
            _ => {}
        }
    }

    fn save(&mut self) {
        self.game.message = match save::save(self.save_file, &self.stack, &self.game) {
            Ok(()) => format!("Saved to {}.", self.save_file.display()),
            Err(error) => format!("Could not save: {error}"),
        };
    }

    fn load(&mut self) {
        self.game.message = match save::load(self.save_file) {
            Ok(loaded) => {
                (self.stack, self.game) = loaded;
                "Loaded.".to_owned()
            }
            Err(error) => format!("Could not load: {error}"),
        };
    }
}
