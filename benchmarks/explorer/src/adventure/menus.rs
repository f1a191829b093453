use super::*;

impl Scene for Title {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        if key != Select {
            return Next::stay();
        }
        assert!(!game.is_in_battle, "the old battle is still running");
        game.refill();
        Next::replace(Intro { frames: 0 })
    }
}

impl Scene for Paused {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        // A trap would not be one if the player could give up from it.
        let rows = if game.has(Bug::EmptyBagTrap) || game.has(Bug::PitTrap) { 2 } else { 3 };
        match choose(&mut self.row, rows, key) {
            Some(2) => {
                game.is_in_battle &= game.has(Bug::StaleAfterReset);
                game.is_aiming &= game.has(Bug::UnpairedHook);
                Next::reset(Title)
            }
            Some(_) => Next::pop(),
            None => back_on_escape!(key),
        }
    }
}

impl Scene for Menu {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 4, key) {
            Some(0) => Next::push(Bag { row: 0 }),
            Some(1) => Next::push(Chart),
            Some(2) => Next::push(Options { row: 0 }),
            Some(_) => Next::push(Help { page: 1 }),
            None => back_on_escape!(key),
        }
    }
}

impl Scene for Bag {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        if game.bag.is_empty() && game.has(Bug::EmptyBagTrap) {
            return Next::stay();
        }
        match choose(&mut self.row, game.bag.len(), key) {
            Some(item) => Next::push(Action { item, row: 0 }),
            None => back_on_escape!(key),
        }
    }

    fn resume(&mut self, game: &mut Game) {
        if !game.has(Bug::StaleCursor) {
            self.row = self.row.min(game.bag.len().saturating_sub(1));
        }
    }
}

impl Scene for Action {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 2, key) {
            Some(0) => {
                game.is_armed |= game.bag[self.item] == Item::Sword;
                Next::pop()
            }
            Some(_) => Next::push(Confirm { row: 0 }),
            None => back_on_escape!(key),
        }
    }
}

impl ScreenOnReturn<Confirm> for Action {
    fn on_return(&mut self, game: &mut Game, discard: bool) -> Next<Self> {
        if discard && self.item < game.bag.len() {
            game.remove(self.item);
        }
        Next::pop()
    }
}

impl Scene for Confirm {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 2, key) {
            Some(row) => Next::pop_with(row == 1),
            None => back_on_escape!(key),
        }
    }
}

impl Scene for Chart {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        back_on_escape!(key)
    }

    fn enter(&mut self, game: &mut Game) {
        game.textures += 1;
        assert!(game.textures <= 16, "out of textures");
    }

    fn exit(&mut self, game: &mut Game) {
        game.textures -= u32::from(!game.has(Bug::LeakOnReopening));
    }
}

impl Scene for Options {
    fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
        match choose(&mut self.row, 3, key) {
            Some(1) => Next::push(Audio { row: 0, volume: 5 }),
            _ => back_on_escape!(key),
        }
    }
}

impl Scene for Audio {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        match (self.row, key) {
            (0, Left) => self.volume = self.volume.saturating_sub(1),
            (0, Right) => self.volume = (self.volume + 1).min(10),
            _ => {}
        }
        if choose(&mut self.row, 2, key) == Some(1) {
            let least = u32::from(!game.has(Bug::DivisionByZero));
            std::hint::black_box(100 / self.volume.max(least));
            return Next::pop();
        }
        back_on_escape!(key)
    }
}

impl Scene for Help {
    fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
        assert!(self.page < 20 || !game.has(Bug::DeepRecursion), "the history is full");
        match key {
            Select => Next::push(Help { page: self.page + 1 }),
            Left | Escape => Next::pop(),
            _ => Next::stay(),
        }
    }
}
