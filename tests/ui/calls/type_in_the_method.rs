#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        struct Price(u32);
        game.gold = Price(call!(Ask)).0;
        Next::stay()
    }
}

include!("../parts/bag.rs");
