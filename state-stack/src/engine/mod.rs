//! Moves a stack.
//!
//! A hook runs only while its state is on the stack, and the stack changes one state at a time, so
//! a panic at any point leaves a stack that the graph allows.

/// Tells a test tool whose code is about to run.
macro_rules! about_to_run {
    ($state:expr) => {
        #[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
        crate::engine::listen::tell_running(|| $state);
    };
}

#[doc(hidden)]
pub(crate) mod apply;
pub(crate) mod calls;
pub(crate) mod deliver;
pub(crate) mod execute;
mod floating;
mod guards;
mod limits;
#[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
#[doc(hidden)]
pub(crate) mod listen;
pub(crate) mod load;
mod moves;
pub(crate) mod nesting;
mod plan;
mod question;
mod read;
#[doc(hidden)]
pub(crate) mod visit;
