#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let price = if game.gold > 0 { call!(Ask) } else { 0 };
        game.gold -= price;
        Next::stay()
    }
}

include!("../parts/bag.rs");
