//! The public builder.

pub mod builder;
mod checks;
mod effort;
mod running;
mod steering;
