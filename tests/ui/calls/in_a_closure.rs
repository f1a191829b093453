#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        game.gold = (0..3).map(|_| call!(Ask)).sum();
        Next::stay()
    }
}

include!("../parts/bag.rs");
