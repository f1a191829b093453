//! The context: what the states share. It knows nothing about them.

use serde::{Deserialize, Serialize};

pub const MAP: [&str; 9] = [
    "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    "^^^^....................^^^^^^..............~~~~~^^^",
    "^^..........^^............^^..............~~~~~~~~^^",
    "^..........^^^^............................~~~~~~..^",
    "^...........^^.....................^^........~~....^",
    "^.....................~~~.........^^^^.............^",
    "^^..................~~~~~~~........^^.............^^",
    "^^^^...............~~~~~~~~~~...................^^^^",
    "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Category {
    Weapons,
    Tools,
    Magic,
}

impl Category {
    pub const ALL: [Self; 3] = [Self::Weapons, Self::Tools, Self::Magic];
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Sword,
    Bow,
    Herb,
    Torch,
    Rope,
    Scroll,
}

impl Item {
    fn category(self) -> Category {
        match self {
            Self::Sword | Self::Bow => Category::Weapons,
            Self::Herb | Self::Torch | Self::Rope => Category::Tools,
            Self::Scroll => Category::Magic,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub hero: (usize, usize),
    pub health: u8,
    pub bag: Vec<Item>,
    pub message: String,
}

impl Game {
    pub fn new() -> Self {
        use Item::{Bow, Herb, Rope, Scroll, Sword, Torch};
        Self {
            hero: (6, 6),
            health: 12,
            bag: vec![Sword, Bow, Herb, Torch, Rope, Scroll],
            message: "Your bag is heavy.".to_owned(),
        }
    }

    pub fn items(&self, category: Category) -> Vec<Item> {
        self.bag.iter().copied().filter(|item| item.category() == category).collect()
    }

    pub fn walk(&mut self, dx: isize, dy: isize) {
        let (x, y) = (self.hero.0.wrapping_add_signed(dx), self.hero.1.wrapping_add_signed(dy));
        if MAP.get(y).and_then(|row| row.chars().nth(x)) == Some('.') {
            self.hero = (x, y);
        }
    }

    pub fn use_item(&mut self, item: Item) {
        match item {
            Item::Herb => {
                self.health = self.health.saturating_add(8);
                self.lose(item, "You eat the Herb, and feel better.".to_owned());
            }
            Item::Scroll => {
                self.hero = Self::new().hero;
                self.lose(item, "The Scroll carries you back to camp.".to_owned());
            }
            _ => self.message = format!("You ready the {item:?}."),
        }
    }

    pub fn give(&mut self, item: Item) {
        self.lose(item, format!("Your squire takes the {item:?}."));
    }

    pub fn discard(&mut self, item: Item) {
        self.lose(item, format!("You discard the {item:?}."));
    }

    fn lose(&mut self, item: Item, message: String) {
        self.bag.retain(|held| *held != item);
        self.message = message;
    }
}
