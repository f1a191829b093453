#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, _: &str) -> Next<Self> {
        let price = game.gold / 2;
        call!(Ask);
        game.bag.push(format!("{price} coins"));
        Next::stay()
    }
}

include!("../parts/bag.rs");
