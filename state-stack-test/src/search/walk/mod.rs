//! Chooses inputs. A walk plays them from wherever the game is, and teaches the map as it goes.

mod styles;
mod travel;
mod waiting;
pub mod walker;
