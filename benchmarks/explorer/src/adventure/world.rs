use super::*;

impl Scene for Intro {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        self.frames += u32::from(key == Tick);
        if self.frames == 5 { Next::replace(Field { idle: 0 }) } else { Next::stay() }
    }
}

impl Scene for Field {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        self.idle = if key == Tick { self.idle + 1 } else { 0 };
        assert!(self.idle < 60 || !game.has(Bug::IdleTimer), "there is no idle animation");
        match key {
            Select => Next::push(Menu { row: 0 }),
            Left => Next::push(Town { row: 0 }),
            Right => Next::push(Cave { row: 0 }),
            Up => Next::push(Tower { floor: 0 }),
            _ => Next::stay(),
        }
    }
}

impl Scene for Town {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 3, key) {
            Some(1) => Next::push(Shop { row: 0 }),
            Some(2) => Next::push(Safe { correct: 0 }),
            _ => back_on_escape!(key),
        }
    }
}

impl Scene for Shop {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 2, key) {
            Some(0) => Next::push(Quantity { count: 1 }),
            Some(_) => Next::push(Sell { row: 0 }),
            None => back_on_escape!(key),
        }
    }
}

impl Scene for Quantity {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match key {
            Right if game.has(Bug::QuantityOverflow) => {
                self.count = self.count.checked_add(10).expect("the count fits a byte");
            }
            Right => self.count = self.count.saturating_add(10),
            Left => self.count = self.count.saturating_sub(10).max(1),
            Select => {
                let price = 3 * i32::from(self.count);
                if game.gold >= if game.has(Bug::Overspending) { 3 } else { price } {
                    game.gold -= price;
                }
                return Next::pop();
            }
            _ => {}
        }
        back_on_escape!(key)
    }
}

impl Scene for Sell {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        let Some(row) = choose(&mut self.row, game.bag.len(), key) else {
            return back_on_escape!(key);
        };
        if game.bag[row] != Item::CryptKey || game.has(Bug::SoldKey) {
            game.remove(row);
            game.gold += 10;
        }
        Next::pop()
    }
}

impl Scene for Safe {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        let code = [Left, Up, Right, Down];
        self.correct = if code.get(self.correct) == Some(&key) { self.correct + 1 } else { 0 };
        assert!(self.correct < 4 || !game.has(Bug::SecretCode), "the safe has no contents");
        back_on_escape!(key)
    }
}

impl Scene for Cave {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 4, key) {
            Some(2) => {
                game.is_in_battle = true;
                Next::push(Battle { row: 0 })
            }
            Some(3) => Next::replace(Crypt { row: 0 }),
            _ => back_on_escape!(key),
        }
    }
}

impl Scene for Battle {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 2, key) {
            Some(0) => {
                game.is_aiming = true;
                Next::push(Target)
            }
            Some(_) => {
                game.is_in_battle = false;
                Next::pop()
            }
            None => Next::stay(),
        }
    }

    fn resume(&mut self, game: &mut Game) {
        game.is_aiming = false;
    }
}

impl Scene for Target {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        if key == Select {
            assert!(!game.is_armed || game.bag.contains(&Item::Sword), "the sword is gone");
            return Next::pop();
        }
        back_on_escape!(key)
    }
}

impl Scene for Crypt {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 3, key) {
            Some(1) => {
                let has_key = game.bag.contains(&Item::CryptKey);
                assert!(has_key || !game.has(Bug::SoldKey), "the key cannot be lost");
                Next::stay()
            }
            Some(2) => Next::replace(Pit),
            _ => back_on_escape!(key),
        }
    }
}

impl Scene for Pit {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        let can_climb = game.bag.contains(&Item::Rope) || !game.has(Bug::PitTrap);
        if key == Up && can_climb { Next::pop() } else { Next::stay() }
    }
}

/// On each floor one key in six climbs, and the other five lead outside.
impl Scene for Tower {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        assert!(self.floor < 12 || !game.has(Bug::TwelveFloors), "there is no roof");
        match key {
            Tick => Next::stay(),
            _ if self.floor < 12 && key == KEYS[[3, 0, 4, 4, 1, 5, 2][self.floor % 7]] => {
                Next::push(Tower { floor: self.floor + 1 })
            }
            _ => Next::pop_to::<Field>(),
        }
    }
}
