#[state_machine(Screen)]
impl Bag {
    async fn buy(&mut self, _: &mut Game) -> Next<Self> {
        call!(Ask);
        Next::stay()
    }
}

impl Scene for Bag {}

include!("../parts/bag.rs");
