//! What exists only for generated code: the traits that it implements, and what it calls.
//! `exports.rs` lists all that it can name.

pub(crate) mod due;
pub(crate) mod hooks;
pub(crate) mod messages;
pub mod options;
pub(crate) mod results;
