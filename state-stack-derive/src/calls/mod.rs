//! `#[state_machine]` on an impl: methods that `call!`.
//!
//! Such a method stays, with a `return` at each call, whose frame holds the variables that are still
//! needed. A second function has a copy of the rest of the method for each call. The stages are in
//! the order of the modules.

mod marked;
mod signature;
mod site;

mod expressions;
mod flow;
mod macros;
mod operands;
mod variables;
mod walk;

mod control;
mod hoist;
mod lower;
mod tree;

mod keep;

mod emit;
mod slice;

pub use emit::{second_half, without_machine};
pub use marked::{configured, state_name};
