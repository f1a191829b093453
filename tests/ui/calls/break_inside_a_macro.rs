#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        loop {
            call!(Ask);
            println!("{}", if game.gold > 0 { 1 } else { break });
        }
        Next::stay()
    }
}

include!("../parts/bag.rs");
