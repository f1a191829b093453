//! The fight. The troll shows each move before he makes it.

use serde::{Deserialize, Serialize};
use state_stack::Next;

use crate::game::Game;
use crate::screens::{Fight, Key, Scene, moved};

pub const MOVES: [&str; 2] = ["Strike", "Duck"];

/// What the player sees, the harm that follows, and how many times a strike counts then.
const ROUNDS: [(&str, u8, u8); 4] = [
    ("Grum draws back a fist.", 2, 1),
    ("He gropes for his club.", 0, 1),
    ("The club is UP.", 7, 1),
    ("It is stuck in the planks!", 0, 2),
];

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Duel {
    pub you: u8,
    pub troll: u8,
    round: usize,
}

impl Duel {
    pub fn sight(&self) -> &'static str {
        ROUNDS[self.round % ROUNDS.len()].0
    }
}

impl Fight {
    pub(crate) fn new() -> Self {
        Self { duel: Duel { you: 10, troll: 16, round: 0 }, cursor: 0 }
    }
}

impl Scene for Fight {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        self.cursor = moved(self.cursor, MOVES.len(), key);
        if key != Key::Enter {
            return Next::stay();
        }
        let Duel { you, troll, round } = &mut self.duel;
        let (_, harm, factor) = ROUNDS[*round % ROUNDS.len()];
        *round = round.wrapping_add(1) % ROUNDS.len();
        if MOVES[self.cursor] == "Strike" {
            *troll = troll.saturating_sub(factor * if game.has_staff { 3 } else { 2 });
            *you = you.saturating_sub(if *troll > 0 { harm } else { 0 });
        }
        if *you == 0 || *troll == 0 { Next::pop_with(*troll == 0) } else { Next::stay() }
    }
}
