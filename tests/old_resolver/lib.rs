//! CI builds this for a target with neither `std` nor `alloc`.

#![no_std]
#![forbid(unsafe_code)]

#[state_stack::state_machine(driven)]
pub enum Lamp {
    #[state(initial)]
    Lit,
}

pub fn depth() -> usize {
    LampStack::new(Lit).depth()
}
