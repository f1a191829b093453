//! Stores any value so that it can be skipped, even in a format that does not describe itself.
//!
//! Each value is a sequence: a letter for its kind, and then its content. Structs and enums become
//! maps, as in JSON.

pub(super) mod read;
pub(super) mod write;
