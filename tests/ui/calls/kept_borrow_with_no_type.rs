#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let item = &game.bag[0];
        call!(Ask);
        println!("{item}");
        Next::stay()
    }
}

include!("../parts/bag.rs");
