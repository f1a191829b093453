#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, _: &mut Game, _: &str) -> Next<Self> {
        call!(Ask, Ask);
        Next::stay()
    }
}

include!("../parts/bag.rs");
