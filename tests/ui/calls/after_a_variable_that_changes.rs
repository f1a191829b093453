#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let mut sum: u32 = 1;
        game.gold = u32::max(sum, call!(ask(&mut sum) as Ask));
        Next::stay()
    }
}

include!("../parts/bag.rs");

fn ask(count: &mut u32) -> Ask {
    *count += 1;
    Ask
}
