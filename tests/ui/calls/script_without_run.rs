#[state_machine(Screen)]
impl Toll {}

include!("../parts/script.rs");
