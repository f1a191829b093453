#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        static PRICE: u32 = 5;
        game.gold = PRICE * call!(Ask);
        Next::stay()
    }
}

include!("../parts/bag.rs");
