//! What exists only for generated code: the traits that it implements, and what it calls.
//! `exports.rs` lists all that it can name.

#[doc(hidden)]
pub(crate) mod calls;
pub(crate) mod due;
mod frame_impls;
#[doc(hidden)]
pub(crate) mod futures;
pub(crate) mod hooks;
#[doc(hidden)]
pub(crate) mod kept;
pub(crate) mod messages;
pub mod options;
pub(crate) mod results;
