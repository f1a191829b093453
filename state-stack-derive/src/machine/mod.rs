//! `#[state_machine]` on an enum, in the order of its stages.

pub mod model;

mod options;
pub mod parse;

pub mod resolve;

pub mod check;

pub mod emit;
