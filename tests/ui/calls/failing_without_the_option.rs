#[state_machine(Screen)]
impl Bag {
    fn buy(&mut self, _: &mut Game) -> Result<Next<Self>, std::num::TryFromIntError> {
        u8::try_from(call!(Ask))?;
        Ok(Next::stay())
    }
}

impl Scene for Bag {}

include!("../parts/bag.rs");
