//! Entities that live as long as one state on one stack.

pub mod component;
pub mod hiding;
pub mod scopes;
pub mod waiting;
