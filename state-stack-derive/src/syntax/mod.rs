//! Helpers over Rust syntax that know nothing of state machines.

pub mod attrs;
pub mod cfg;
pub mod docs;
pub mod enums;
pub mod flat;
pub mod generics;
pub mod options;
pub mod self_type;
pub mod serde_paths;
pub mod tokens;
pub mod types;
