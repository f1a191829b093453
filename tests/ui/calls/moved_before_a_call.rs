// Fix: as anywhere else; a call keeps what is read after it.
#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let herb: String = game.bag.remove(0);
        drop(herb);
        call!(Ask);
        game.bag.push(herb);
        Next::stay()
    }
}

include!("../parts/bag.rs");
