//! Finds situations with no way home.
//!
//! Failing to find a way proves nothing, so a suspect meets ever harder tests.

mod escape;
pub mod finder;
mod judging;
mod seeking;
mod shortening;
mod waits;
