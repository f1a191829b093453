//! Ordinary Rust around the macro, of the kinds that macros tend to break on.

mod cfg;
mod macros;
mod names;
mod plain_enum;
mod visibility;
