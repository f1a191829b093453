#[state_machine(Screen)]
impl Bag {
    fn price(&mut self, _: &mut Game) -> u32 {
        call!(Ask)
    }
}

impl Scene for Bag {}

include!("../parts/bag.rs");
