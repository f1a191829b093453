//! The hero and the rules of a turn. The world is not `Clone`, like most.

use fastrand::Rng;

use super::floor::{Floor, Item, Spot};

const FULL: i32 = 500;
const BAG_SIZE: usize = 8;
const SIGHT: i32 = 5;

pub const BUGS: [&str; 12] = [
    "stairs while confused",
    "the last item thrown, below floor 2",
    "a meal while starving, below floor 1",
    "a fight after dropping the wielded sword",
    "a teleport, below floor 3",
    "a second purchase in the shop",
    "the fourth level",
    "the map of floor 5",
    "a wand with no charges",
    "a troll killed by a dart",
    "a prayer at the altar, with a sword in hand",
    "the stairs of floor 7",
];

pub struct World {
    seed: u64,
    has_bugs: bool,
    rng: Rng,
    pub floor: Floor,
    pub depth: u32,
    pub at: Spot,
    pub health: i32,
    pub food: i32,
    pub level: u32,
    pub gold: u32,
    pub bag: Vec<Item>,
    kills: u32,
    confusion: u32,
    charges: u32,
    is_armed: bool,
}

impl World {
    pub fn new(seed: u64, has_bugs: bool) -> Self {
        let floor = Floor::generate(seed, 1);
        Self {
            seed,
            has_bugs,
            rng: Rng::with_seed(seed),
            at: floor.entrance,
            floor,
            depth: 1,
            health: 20,
            food: FULL,
            level: 1,
            gold: 0,
            bag: vec![Item::Ration],
            kills: 0,
            confusion: 0,
            charges: 3,
            is_armed: false,
        }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.seed, self.has_bugs);
    }

    /// Panics with the bug's name, at the caller's line.
    #[track_caller]
    pub fn bug(&self, number: usize, is_hit: bool) {
        if self.has_bugs && is_hit {
            std::panic::panic_any(BUGS[number]);
        }
    }

    pub fn walk(&mut self, mut step: Spot) {
        if self.confusion > 0 && self.rng.bool() {
            step = (self.rng.i32(-1..=1), self.rng.i32(-1..=1));
        }
        let to = (self.at.0 + step.0, self.at.1 + step.1);
        if let Some(foe) = self.floor.foe_at(to) {
            self.bug(3, self.is_armed && !self.bag.contains(&Item::Sword));
            self.hurt(foe, if self.is_armed { 4 } else { 2 });
        } else if self.floor.is_open(to) {
            self.at = to;
        }
    }

    pub fn pick_up(&mut self) {
        if let Some(item) = self.floor.item_at(self.at).filter(|_| self.bag.len() < BAG_SIZE) {
            self.bag.push(self.floor.items.remove(item).1);
        }
    }

    pub fn descend(&mut self) {
        self.bug(0, self.confusion > 0);
        self.bug(11, self.depth == 7);
        self.depth += 1;
        self.floor = Floor::generate(self.seed, self.depth);
        self.at = self.floor.entrance;
    }

    pub fn pray(&mut self) {
        if self.floor.altar == Some(self.at) {
            self.bug(10, self.is_armed);
            self.health = self.most_health();
        }
    }

    pub fn drop_item(&mut self, slot: usize) {
        self.floor.items.push((self.at, self.bag.remove(slot)));
    }

    pub fn throw(&mut self, slot: usize) {
        let item = self.bag.remove(slot);
        self.bug(1, self.bag.is_empty() && self.depth > 2);
        if let Some(foe) = self.foe_in_sight() {
            let target = &self.floor.foes[foe];
            self.bug(9, item == Item::Dart && target.is_troll && target.health <= 3);
            self.hurt(foe, if item == Item::Dart { 3 } else { 1 });
        }
    }

    pub fn apply(&mut self, slot: usize) {
        match self.bag[slot] {
            Item::Ration => {
                self.bug(2, self.food <= 0 && self.depth > 1);
                self.food = FULL;
            }
            Item::Healing => self.health = self.most_health(),
            Item::Confusion => self.confusion = 12,
            Item::Teleport => {
                self.bug(4, self.depth > 3);
                self.at = self.floor.entrance;
            }
            Item::Sword => return self.is_armed = true,
            Item::Wand => {
                self.bug(8, self.charges == 0);
                self.charges = self.charges.saturating_sub(1);
                return self.foe_in_sight().into_iter().for_each(|foe| self.hurt(foe, 5));
            }
            Item::Dart => return,
        }
        self.bag.remove(slot);
    }

    pub fn buy(&mut self) -> bool {
        let can_buy = self.gold >= 5 && self.bag.len() < BAG_SIZE;
        if can_buy {
            self.gold -= 5;
            self.bag.push(Item::Healing);
        }
        can_buy
    }

    pub fn has_earned_a_level(&self) -> bool {
        self.kills >= self.level * 3
    }

    pub fn gain_level(&mut self) {
        self.level += 1;
        self.bug(6, self.level == 4);
        self.health = self.most_health();
    }

    /// Hunger grows, and each foe that sees the hero strikes or comes nearer.
    pub fn end_turn(&mut self) {
        self.food -= 1;
        self.confusion = self.confusion.saturating_sub(1);
        if self.food % 10 == 0 {
            self.health = self.most_health().min(self.health + if self.food > 0 { 1 } else { -2 });
        }
        for foe in 0..self.floor.foes.len() {
            let (at, is_troll) = (self.floor.foes[foe].at, self.floor.foes[foe].is_troll);
            let to = (at.0 + (self.at.0 - at.0).signum(), at.1 + (self.at.1 - at.1).signum());
            if to == self.at {
                self.health -= i32::from(self.rng.u8(..3) == 0) * if is_troll { 3 } else { 1 };
            } else if self.sees(at) && self.floor.is_open(to) && self.floor.foe_at(to).is_none() {
                self.floor.foes[foe].at = to;
            }
        }
    }

    fn most_health(&self) -> i32 {
        16 + 4 * self.level as i32
    }

    fn sees(&self, (x, y): Spot) -> bool {
        (x - self.at.0).abs().max((y - self.at.1).abs()) <= SIGHT
    }

    fn foe_in_sight(&self) -> Option<usize> {
        self.floor.foes.iter().position(|foe| self.sees(foe.at))
    }

    fn hurt(&mut self, foe: usize, damage: i32) {
        self.floor.foes[foe].health -= damage;
        if self.floor.foes[foe].health <= 0 {
            self.floor.foes.remove(foe);
            (self.kills, self.gold) = (self.kills + 1, self.gold + 3);
        }
    }
}
