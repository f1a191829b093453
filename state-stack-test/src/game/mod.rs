//! The user's stack, world and closures, behind one trait so that the search is compiled once.

pub mod closures;
pub mod ledger;
pub mod live;
pub mod position;
pub mod shape;
pub mod snapshots;
pub mod subject;
