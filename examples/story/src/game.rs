//! The context: the island, and what the player has done on it.

use serde::{Deserialize, Serialize};

pub type Spot = (usize, usize);

pub const MAP: [&str; 8] = [
    "^^^^^^^^^^^^^^^^~~~^^^^^^^^~~",
    "^^.....M..^^..*.~~~^^..L..^~~",
    "^...............~~~^......~~~",
    "^..P....^^......~~~.......~~~",
    "^.......^^^.....=T=..*...~~~~",
    "^^*......^^^....~~~^....~~~~~",
    "^^^^.......^^.g.~~~^^~~~~~~~~",
    "^^^^^^^^^^^^^^^^~~~~~~~~~~~~~",
];

#[derive(Clone, Copy, Default, Hash, PartialEq, Serialize, Deserialize)]
pub enum Goat {
    #[default]
    Unheard,
    Missed,
    Following,
    Home,
}

#[derive(Clone, Copy, Default, Hash, PartialEq, Serialize, Deserialize)]
pub enum Bridge {
    #[default]
    Blocked,
    Fed,
    Won,
}

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Game {
    pub at: Spot,
    pub coins: u32,
    pub coins_taken: Vec<Spot>,
    pub goat: Goat,
    pub bridge: Bridge,
    pub has_oil: bool,
    pub has_pie: bool,
    pub has_staff: bool,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            at: (5, 2),
            coins: 1,
            coins_taken: Vec::new(),
            goat: Goat::Unheard,
            bridge: Bridge::Blocked,
            has_oil: false,
            has_pie: false,
            has_staff: false,
        }
    }
}

impl Game {
    /// What is there now.
    pub fn tile(&self, (x, y): Spot) -> char {
        match MAP.get(y).and_then(|row| row.chars().nth(x)).unwrap_or('~') {
            '*' if self.coins_taken.contains(&(x, y)) => '.',
            'g' if matches!(self.goat, Goat::Following | Goat::Home) => '.',
            'T' if self.bridge != Bridge::Blocked => '=',
            tile => tile,
        }
    }

    pub fn pay(&mut self, price: u32) -> bool {
        self.coins.checked_sub(price).inspect(|left| self.coins = *left).is_some()
    }

    pub fn aim(&self) -> &'static str {
        match self {
            Self { goat: Goat::Missed, .. } => "Find the miller's goat (g), down by the river.",
            Self { goat: Goat::Following, .. } => "Take the goat to the miller (M).",
            Self { has_oil: false, .. } => "Get oil from the pedlar (P). The miller (M) has work.",
            Self { bridge: Bridge::Blocked, .. } => "Get past the troll (T).",
            _ => "Light the lamp (L).",
        }
    }
}
