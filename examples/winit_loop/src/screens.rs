//! The states. They know winit's keys, and nothing of its loop.

use state_stack::{Next, state_machine};
use winit::keyboard::NamedKey;

#[derive(Default)]
pub struct Game {
    pub seconds: u32,
}

#[state_machine(context = Game)]
pub enum Screen {
    #[state(initial, replace(Level))]
    Title,
    #[state(push(ConfirmQuit))]
    Level,
    #[state(overlay, returns = bool)]
    ConfirmQuit,
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn key(&mut self, game: &mut Game, key: NamedKey) -> Next<Self>;

    #[transition]
    fn tick(&mut self, _: &mut Game) -> Next<Self> {
        Next::stay()
    }

    #[visible]
    fn draw(&self, game: &Game, out: &mut String);
}

impl Scene for Title {
    fn key(&mut self, _: &mut Game, key: NamedKey) -> Next<Self> {
        match key {
            NamedKey::Enter => Next::replace(Level),
            NamedKey::Escape => Next::quit(),
            _ => Next::stay(),
        }
    }

    fn draw(&self, _: &Game, out: &mut String) {
        *out += " | Enter plays, Esc quits";
    }
}

impl Scene for Level {
    fn key(&mut self, _: &mut Game, key: NamedKey) -> Next<Self> {
        if key == NamedKey::Escape { Next::push(ConfirmQuit) } else { Next::stay() }
    }

    fn tick(&mut self, game: &mut Game) -> Next<Self> {
        game.seconds += 1;
        Next::stay()
    }

    fn draw(&self, game: &Game, out: &mut String) {
        *out += &format!(" | {} s", game.seconds);
    }
}

impl Scene for ConfirmQuit {
    fn key(&mut self, _: &mut Game, key: NamedKey) -> Next<Self> {
        match key {
            NamedKey::Enter => Next::pop_with(true),
            NamedKey::Escape => Next::pop_with(false),
            _ => Next::stay(),
        }
    }

    fn draw(&self, _: &Game, out: &mut String) {
        *out += " | Enter quits, Esc goes back";
    }
}

impl ScreenOnReturn<ConfirmQuit> for Level {
    fn on_return(&mut self, _: &mut Game, quit: bool) -> Next<Self> {
        if quit { Next::quit() } else { Next::stay() }
    }
}
