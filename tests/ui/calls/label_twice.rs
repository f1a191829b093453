#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, _: &mut Game, _: &str) -> Next<Self> {
        call!('price: Ask);
        call!('price: Ask);
        Next::stay()
    }
}

include!("../parts/bag.rs");
