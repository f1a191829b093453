macro_rules! declare {
    ($name:ident) => { let $name: u32 = 0; };
}

#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let price: u32 = 5;
        if game.gold > 0 {
            declare!(price);
            game.gold = price + call!(Ask);
        }
        game.gold += price;
        Next::stay()
    }
}

include!("../parts/bag.rs");
