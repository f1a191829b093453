#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let mut price = 0;
        game.gold += price;
        call!(Ask);
        price = 5;
        game.gold += price;
        Next::stay()
    }
}

include!("../parts/bag.rs");
