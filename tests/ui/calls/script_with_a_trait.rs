#[state_machine(Screen)]
impl Scene for Toll {}

include!("../parts/script.rs");
