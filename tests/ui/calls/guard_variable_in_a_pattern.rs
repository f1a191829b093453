#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, _: &mut Game, _: &str) -> Next<Self> {
        let (_lock, _) = (std::io::stdout().lock(), 0);
        call!(Ask);
        Next::stay()
    }
}

include!("../parts/bag.rs");
