//! Keeps serde's format that of the enum as written.

mod adapters;
pub(super) mod attrs;
mod copies;
