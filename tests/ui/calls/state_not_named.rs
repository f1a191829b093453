#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, _: &mut Game, _: &str) -> Next<Self> {
        let question: Ask = Ask;
        call!(question);
        Next::stay()
    }
}

include!("../parts/bag.rs");
