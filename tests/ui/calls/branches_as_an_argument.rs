#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        game.gold = u32::max(1, if game.gold > 0 { call!(Ask) } else { 0 });
        Next::stay()
    }
}

include!("../parts/bag.rs");
