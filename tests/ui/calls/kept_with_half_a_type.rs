#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let bag: Vec<_> = game.bag.clone();
        call!(Ask);
        game.bag = bag;
        Next::stay()
    }
}

include!("../parts/bag.rs");
