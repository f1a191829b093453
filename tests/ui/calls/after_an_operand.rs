#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        game.gold = game.gold + call!(Ask);
        Next::stay()
    }
}

include!("../parts/bag.rs");
