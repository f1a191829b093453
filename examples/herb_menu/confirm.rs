//! A yes/no dialog that any state can push. It knows nothing about who asked, or why.

use serde::{Deserialize, Serialize};
use state_stack::Next;

use crate::game::Game;
use crate::input::{Cursor, Key};
use crate::screens::Scene;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Confirm {
    pub question: String,
    pub cursor: Cursor,
}

impl Confirm {
    /// "No" comes first, so that a double press does no harm.
    pub const ANSWERS: [bool; 2] = [false, true];

    pub fn new(question: &str) -> Self {
        Self { question: question.to_owned(), cursor: Cursor::TOP }
    }
}

impl Scene for Confirm {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match self.cursor.choose(&Self::ANSWERS, key) {
            Some(answer) => Next::pop_with(answer),
            None => Next::stay(),
        }
    }
}
