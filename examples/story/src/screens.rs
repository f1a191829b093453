//! The states, and the keys of those that take any.

use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

use crate::fight::Duel;
use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Enter,
}

#[state_machine(context = Game)]
#[derive(Clone, Serialize, Deserialize)]
pub enum Screen {
    #[state(initial, script, call(Say), replace(Walk))]
    Prologue,
    #[state(initial, push(Miller, LostGoat, Shop, Troll, Lamp))]
    Walk,

    #[state(script, call(Say, Choose))]
    Miller,
    #[state(script, call(Say))]
    LostGoat,
    #[state(script, call(Say, Choose))]
    Shop,
    #[state(script, call(Say, Choose, Fight))]
    Troll,
    #[state(script, call(Say), reset(Ending))]
    Lamp,

    #[state(overlay)]
    Say { who: String, line: String },
    /// It returns the index of an option.
    #[state(overlay, returns = usize)]
    Choose { question: String, options: Vec<String>, cursor: usize },
    /// It returns whether the player won.
    #[state(overlay, returns = bool)]
    Fight { duel: Duel, cursor: usize },
    #[state(reset(Prologue))]
    Ending,
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self>;
}

impl Scene for Walk {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        let (x, y) = game.at;
        let ahead = match key {
            Key::Up => (x, y.wrapping_sub(1)),
            Key::Down => (x, y.wrapping_add(1)),
            Key::Left => (x.wrapping_sub(1), y),
            Key::Right => (x.wrapping_add(1), y),
            Key::Enter => return Next::stay(),
        };
        match game.tile(ahead) {
            'M' => return Next::push(Miller),
            'g' => return Next::push(LostGoat),
            'P' => return Next::push(Shop),
            'T' => return Next::push(Troll),
            'L' => return Next::push(Lamp),
            '*' => {
                (game.at, game.coins) = (ahead, game.coins.saturating_add(1));
                game.coins_taken.push(ahead);
            }
            '.' | '=' => game.at = ahead,
            _ => {}
        }
        Next::stay()
    }
}

impl Say {
    pub fn by(who: &str, line: &str) -> Self {
        Self { who: who.into(), line: line.into() }
    }

    pub fn narration(line: &str) -> Self {
        Self::by("", line)
    }
}

impl Scene for Say {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        if key == Key::Enter { Next::pop() } else { Next::stay() }
    }
}

impl Choose {
    pub fn among<const N: usize>(question: &str, options: [&str; N]) -> Self {
        Self { question: question.into(), options: options.map(String::from).into(), cursor: 0 }
    }
}

impl Scene for Choose {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        self.cursor = moved(self.cursor, self.options.len(), key);
        if key == Key::Enter { Next::pop_with(self.cursor) } else { Next::stay() }
    }
}

impl Scene for Ending {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        if key != Key::Enter {
            return Next::stay();
        }
        *game = Game::default();
        Next::reset(Prologue)
    }
}

pub(crate) fn moved(cursor: usize, count: usize, key: Key) -> usize {
    let last = count.saturating_sub(1);
    match key {
        Key::Up => cursor.checked_sub(1).unwrap_or(last),
        Key::Down if cursor >= last => 0,
        Key::Down => cursor + 1,
        _ => cursor.min(last),
    }
}
