//! A stack is stored as the sequence of its states, bottom first. These formats are permanent.
//!
//! Where a format stores a number for a variant, version 1 had the variant's index, and version 2 has
//! a [`Tag`](tag::Tag).

mod fields;
mod load;
mod nested;
pub mod salvage;
mod save;
mod stack;
mod tag;
