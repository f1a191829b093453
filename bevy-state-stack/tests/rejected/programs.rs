//! Programs that must not compile. `tests/rejected.rs` sets the `cfg`.

#![cfg(rejected)]

mod another_context;
mod not_an_interrupt;
mod not_driven;
mod state_for_an_id;
mod system_for_another_result;
mod undeclared_edge;
mod unhandled_result;
mod variant_for_an_id;
