//! Applies the requests, and runs the schedules between the steps.

pub mod machine;
pub mod rounds;
mod turn;
mod whole;
