//! What exists only for generated code: the traits that it implements, and what it calls.
//! `exports.rs` lists all that it can name.

pub(crate) mod alone;
pub(crate) mod cancel;
pub(crate) mod due;
pub(crate) mod frame;
pub(crate) mod grant;
pub(crate) mod hooks;
pub(crate) mod messages;
pub mod options;
pub(crate) mod results;
pub(crate) mod step;
pub(crate) mod variant;
