#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        for _ in 0..game.gold {
            call!(Ask);
        }
        Next::stay()
    }
}

include!("../parts/bag.rs");
