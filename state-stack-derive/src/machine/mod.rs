//! `#[state_machine]` on an enum, in the order of its stages.

mod derive;
pub mod model;

mod nested;
mod options;
pub mod parse;
mod self_in_variants;

pub mod order;

mod option_types;
pub mod resolve;

pub mod check;

pub mod emit;
