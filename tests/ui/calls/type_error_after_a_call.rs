// Fix: as anywhere else; the copies of the method add no error.
#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        if game.gold > 0 {
            call!(Ask);
        }
        call!(Ask);
        game.bag.push(game.gold);
        Next::stay()
    }
}

include!("../parts/bag.rs");
