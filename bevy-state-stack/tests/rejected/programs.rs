//! Programs that must not compile. `tests/rejected.rs` sets the `cfg`.

#![cfg(rejected)]

mod another_context;
mod forgotten_context;
mod leftover_in_state;
mod not_an_interrupt;
mod not_driven;
mod state_for_an_id;
mod system_for_another_result;
mod top_of_a_machine;
mod top_of_any_state;
mod undeclared_edge;
mod unhandled_result;
mod variant_for_an_id;
