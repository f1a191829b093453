//! `#[serde(with = "state_stack::salvage")]`, for a stack that may be older than its machine.
//!
//! It keeps the longest bottom part that today's graph accepts, which may be nothing. In JSON it also
//! stops at a state that no longer exists, or whose fields no longer fit. It drops a call that has
//! changed, with its scripts. So a stale menu does not cost a player the whole save.
//!
//! ```
//! # use serde::{Deserialize, Serialize};
//! #[state_stack::state_machine(driven)]
//! #[derive(Serialize, Deserialize)]
//! enum Screen {
//!     #[state(initial)]
//!     Field,
//! }
//!
//! #[derive(Serialize, Deserialize)]
//! struct Save {
//!     #[serde(with = "state_stack::salvage")]
//!     screens: ScreenStack,
//!     gold: u32,
//! }
//!
//! let save: Save = serde_json::from_str(r#"{"screens":["Field","Shop"],"gold":500}"#).unwrap();
//! assert_eq!((save.screens.to_string(), save.gold), ("Field".to_owned(), 500));
//! ```

use core::ops::Deref;

use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::load::wrapped;
use crate::machine::{Machine, Stack};
use crate::serde::frames::LoadFrames;
use crate::serde::stack::load;
use crate::slots::Slots;

/// Saves the stack as it is saved without this attribute.
///
/// # Errors
///
/// Those of the format, or if the stack holds an output.
pub fn serialize<T: Serialize, S: Serializer>(stack: &T, serializer: S) -> Result<S::Ok, S::Error> {
    stack.serialize(serializer)
}

/// Loads as much of a stack as still fits.
///
/// # Errors
///
/// If the file is damaged, or holds a state that the format can neither read nor skip.
pub fn deserialize<'de, T, M, D>(deserializer: D) -> Result<T, D::Error>
where
    T: Deref<Target: Deref<Target = Stack<M>>>,
    M: Machine<Stack = T> + Deserialize<'de>,
    <M::Slots as Slots<M>>::Frames: LoadFrames<'de, M>,
    D: Deserializer<'de>,
{
    load(deserializer, true).map(wrapped::<M>)
}
