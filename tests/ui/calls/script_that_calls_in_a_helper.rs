#[state_machine(Screen)]
impl Toll {
    fn run(&mut self, game: &mut Game) -> Next<Self> {
        self.ask(game)
    }

    fn ask(&mut self, _: &mut Game) -> Next<Self> {
        call!(Ask);
        Next::pop()
    }
}

include!("../parts/script.rs");
