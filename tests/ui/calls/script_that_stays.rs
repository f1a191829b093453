#[state_machine(Screen)]
impl Toll {
    fn run(&mut self, _: &mut Game) -> Next<Self> {
        call!(Ask);
        Next::stay()
    }
}

include!("../parts/script.rs");
