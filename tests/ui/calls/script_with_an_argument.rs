#[state_machine(Screen)]
impl Toll {
    fn run(&mut self, _: &mut Game, _: char) -> Next<Self> {
        Next::pop()
    }
}

include!("../parts/script.rs");
