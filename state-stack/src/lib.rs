#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | the options of the enum and the marks of the trait | [`state_machine`] |
//! | what a state can do next | [`Next`] |
//! | what the host can do with a stack | [`Stack`], [`GenericStack`], [`Status`] |
//! | drawing popups, and reaching the states underneath | [`Layer`], [`Below`] |
//! | code shared by several states | [`State`], [`CanPush`], [`Returns`] and their kin |
//! | code for any machine, such as an engine plugin | [`HasStack`], [`Drive`], [`Stepper`] |
//! | diagrams and logs | [`Graph`], [`Transition`] |
//!
//! # Features
//!
//! The crate is `no_std` with any set of them.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` (default) | the `heap` option, and `Coverage` for tests |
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
#[cfg(feature = "__listen")]
extern crate std;

/// The hidden lines that put the front page's second machine in scope of a doc example.
macro_rules! example_machine {
    () => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/example_machine.txt"))
    };
}

mod below;
mod bounds;
mod engine;
mod generic_stack;
mod graph;
mod host;
mod layer;
mod machine;
mod next;
mod private;
mod queued;
#[cfg(feature = "serde")]
mod serde;
mod stack;
mod status;
mod stepper;
mod transition;

#[doc(hidden)]
#[path = "private/exports.rs"]
pub mod __private;

/// How `state-stack-test` hears of transitions. It is no public API.
#[cfg(feature = "__listen")]
#[doc(hidden)]
pub mod __listen {
    pub use crate::engine::listen::set_listener;
    pub use crate::host::address_of;
}

pub use below::Below;
pub use bounds::{
    CanPop, CanPopTo, CanPush, CanPushPath, CanReplace, CanReplacePath, CanReset, CanResetPath,
    FromAbove, Initial, Interrupt, Returns, State, Within,
};
pub use generic_stack::{GenericStack, HasStack};
pub use graph::check::InvalidStack;
#[cfg(feature = "alloc")]
pub use graph::coverage::Coverage;
pub use graph::data::{Edge, Graph, StateInfo};
pub use host::{Drive, HasOutput, IsStack};
pub use layer::Layer;
pub use machine::Machine;
pub use next::Next;
pub use queued::QueuedNext;
pub use stack::Stack;
pub use status::Status;
pub use stepper::{Progress, Stepper};
pub use transition::{Transition, TransitionKind};

#[doc = concat!(include_str!("state_machine.md"), "\n", include_str!("options.md"))]
pub use state_stack_derive::state_machine;
