// Fix: keep the methods that call in one impl.
#[state_machine(Screen)]
impl Scene for Bag {}

#[state_machine(Screen)]
impl Bag {}

include!("../parts/bag.rs");
