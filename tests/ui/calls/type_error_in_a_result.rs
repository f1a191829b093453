// Fix: use the result as the type in `returns`.
#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        if call!(Ask) {
            game.gold = 0;
        }
        Next::stay()
    }
}

include!("../parts/bag.rs");
