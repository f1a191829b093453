#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        match game.gold {
            0 if call!(Ask) > 1 => game.gold = 1,
            _ => {}
        }
        Next::stay()
    }
}

include!("../parts/bag.rs");
