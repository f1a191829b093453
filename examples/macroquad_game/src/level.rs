//! The rules: take every coin before the time is up, and keep out of the lava.

const SECONDS: f32 = 40.0;

pub type Cell = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Won,
    Burned,
    TooSlow,
}

#[derive(Debug, Default)]
pub struct Level {
    pub floor: Vec<Cell>,
    pub lava: Vec<Cell>,
    pub coins: Vec<Cell>,
    pub taken: Vec<Cell>,
    pub hero: Cell,
    pub seconds_left: f32,
    start: Cell,
}

impl Level {
    pub fn parse(map: &str) -> Result<Self, String> {
        let (mut level, mut start) = (Self::default(), None);
        for (y, row) in (0..).zip(map.lines()) {
            for (x, tile) in (0..).zip(row.chars()) {
                match tile {
                    '#' => continue,
                    '.' => {}
                    '~' => level.lava.push((x, y)),
                    '$' => level.coins.push((x, y)),
                    '@' => start = Some((x, y)),
                    _ => return Err(format!("Unknown tile {tile:?} on line {}.", y + 1)),
                }
                level.floor.push((x, y));
            }
        }
        level.start = start.ok_or("The map has no @ to start from.")?;
        level.restart();
        Ok(level)
    }

    pub fn restart(&mut self) {
        self.coins.append(&mut self.taken);
        (self.hero, self.seconds_left) = (self.start, SECONDS);
    }

    pub fn walk(&mut self, dx: i32, dy: i32) {
        let cell = (self.hero.0 + dx, self.hero.1 + dy);
        if self.floor.contains(&cell) {
            self.hero = cell;
        }
        if let Some(index) = self.coins.iter().position(|coin| *coin == cell) {
            self.taken.push(self.coins.swap_remove(index));
        }
    }

    pub fn score(&self) -> String {
        format!("Coins: {} of {}", self.taken.len(), self.taken.len() + self.coins.len())
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.coins.is_empty() {
            Some(Ending::Won)
        } else if self.lava.contains(&self.hero) {
            Some(Ending::Burned)
        } else {
            (self.seconds_left <= 0.0).then_some(Ending::TooSlow)
        }
    }
}
