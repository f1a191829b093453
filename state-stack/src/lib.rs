#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | the options of the enum and the marks of the trait | [`state_machine`] |
//! | what a state can do next | [`Next`] |
//! | waiting for a dialog in the middle of a method | [`call!`] |
//! | what the host can do with a stack | [`Stack`], [`Status`] |
//! | drawing popups, and reaching the states underneath | [`Layer`], [`Below`] |
//! | stacks inside states | [`Nested`] |
//! | code shared by several states | [`State`], [`CanPush`], [`Returns`] and their kin |
//! | code for any machine, such as an engine plugin | [`Machine`], [`Drive`], [`Stepper`] |
//! | diagrams and logs | [`Graph`], [`Transition`] |
//!
//! # Features
//!
//! The crate is `no_std` with any set of them.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` (default) | the `heap` option |
//! | `serde` | saving and loading stacks, checked against the graph |
//! | `tracing` | one `DEBUG` event for each transition, with the target `state_stack` |
//!
//! # The machine in the examples
//!
//! The examples on the other pages use this one, with a `game: &mut Game` in scope.
//!
//! ```
//! # use state_stack::{FromAbove, state_machine};
//! # struct Game;
//! #[state_machine(context = Game, output = u8)]
//! #[derive(Debug, Clone, PartialEq)]
//! enum Screen {
//!     #[state(initial, replace(Field > Bag))]
//!     Title,
//!     #[state(push(Bag > Confirm), receives = &'static str)]
//!     Field { steps: u32 },
//!     #[state(overlay, push(Confirm), within(Field))]
//!     Bag,
//!     #[state(overlay, returns = bool, cancel = false, pop_to(Field))]
//!     Confirm,
//!     #[state(overlay, interrupt, reset(Title, Field > Bag))]
//!     Pause,
//! }
//! # impl ScreenOnReturn<Confirm> for Bag {}
//! # impl ScreenOnReturn<FromAbove<Self>> for Field {}
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;

/// The hidden lines that put the front page's second machine in scope of a doc example.
macro_rules! example_machine {
    () => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/example_machine.txt"))
    };
}

mod asynchronous;
mod below;
mod bounds;
mod call;
mod engine;
mod frames;
mod from_above;
mod graph;
mod guesses;
mod handle;
mod into_iter;
mod layer;
mod machine;
mod nested;
mod next;
mod plan;
mod presence;
mod private;
#[cfg(feature = "serde")]
mod serde;
mod slots;
mod stack;
#[doc(hidden)]
mod stamps;
mod standard;
mod status;
mod step;
mod stepper;
mod transition;
mod variant;

#[doc(hidden)]
#[path = "private/exports.rs"]
pub mod __private;

#[cfg(feature = "__host")]
#[doc(hidden)]
#[path = "host.rs"]
pub mod __host;

/// How `state-stack-test` hears of transitions. It is no public API.
#[cfg(all(feature = "__listen", target_has_atomic = "ptr"))]
#[doc(hidden)]
pub mod __listen {
    pub use crate::engine::listen::{Listening, Running, address_of, hash_waiting};
}

pub use asynchronous::DriveAsync;
pub use below::Below;
pub use bounds::{
    CanPop, CanPopTo, CanPush, CanPushPath, CanReplace, CanReplacePath, CanReset, CanResetPath,
    HasOutput, Initial, Interrupt, Returns, Within,
};
pub use engine::load::from_states;
pub use from_above::FromAbove;
pub use graph::check::InvalidStack;
pub use graph::coverage::Coverage;
pub use graph::data::{Edge, Graph, StateInfo};
pub use into_iter::IntoIter;
pub use layer::Layer;
pub use machine::{Handle, Machine, NestedVisitor, Stack, State};
pub use nested::Nested;
pub use next::{AnyNext, Next};
#[cfg(feature = "serde")]
pub use serde::salvage;
pub use stack::Drive;
pub use status::Status;
pub use stepper::Stepper;
pub use transition::{Progress, Transition, TransitionKind};

#[doc = concat!(include_str!("state_machine.md"), "\n", include_str!("options.md"))]
pub use state_stack_derive::state_machine;
