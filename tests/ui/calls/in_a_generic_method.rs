#[state_machine(Screen)]
impl Bag {
    fn buy<T>(&mut self, _: &mut Game, _: T) -> Next<Self> {
        call!(Ask);
        Next::stay()
    }
}

impl Scene for Bag {}

include!("../parts/bag.rs");
