//! A stack is stored as the sequence of its states, bottom first, with the frame of a call after
//! the state that was called. These formats are permanent.
//!
//! Where a format stores a number for a variant, version 1 had the variant's index, and version 2 has
//! a [`Tag`](tag::Tag).

mod described;
mod fields;
pub(crate) mod frames;
mod load;
pub(crate) mod names;
mod nested;
pub mod salvage;
mod save;
pub(crate) mod stack;
mod tag;
mod whole;
