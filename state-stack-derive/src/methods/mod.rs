//! `#[state_machine(Screen)]` on a trait, in the order of its stages.

pub mod context;
pub mod model;
mod next_type;
mod spellings;

pub mod marks;
pub mod parse;

mod arguments;
pub mod check;
mod shape;

pub mod emit;
