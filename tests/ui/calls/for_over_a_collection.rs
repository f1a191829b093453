#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        for _ in game.bag.clone() {
            call!(Ask);
        }
        Next::stay()
    }
}

include!("../parts/bag.rs");
