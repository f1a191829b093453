//! Ordinary Rust around the macro, of the kinds that macros tend to break on.

mod borrows;
mod cfg;
mod contexts;
mod lints;
mod macros;
mod names;
mod plain_enum;
mod returns;
mod self_type;
mod traits;
mod visibility;
