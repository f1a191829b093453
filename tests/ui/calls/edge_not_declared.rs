#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, _: &mut Game, _: &str) -> Next<Self> {
        call!(Bag);
        Next::stay()
    }
}

include!("../parts/bag.rs");
