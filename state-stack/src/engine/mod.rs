//! Moves a stack.
//!
//! A hook runs only while its state is on the stack, and the stack changes one state at a time, so
//! a panic at any point leaves a stack that the graph allows.

pub(crate) mod apply;
mod execute;
#[cfg(feature = "__listen")]
pub(crate) mod listen;
pub(crate) mod load;
pub(crate) mod moves;
pub(crate) mod output;
pub(crate) mod plan;
pub(crate) mod slots;
pub(crate) mod visit;
