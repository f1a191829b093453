#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, word: &str) -> Next<Self> {
        call!(Ask);
        game.bag.push(word.to_owned());
        Next::stay()
    }
}

include!("../parts/bag.rs");
