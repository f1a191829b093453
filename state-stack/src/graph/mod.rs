//! The graph as data. Nothing here knows a machine's types: a state is its id.

pub(crate) mod check;
pub(crate) mod coverage;
pub(crate) mod data;
mod diagram;
