//! Ordinary Rust around the macro, of the kinds that macros tend to break on.

mod borrows;
mod cfg;
mod lints;
mod macros;
mod names;
mod plain_enum;
mod visibility;
