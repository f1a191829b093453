//! An issue tracker for the terminal. Start reading at `screens/mod.rs`.
//!
//! Only `main.rs` touches the terminal, starts a thread or reads the clock. [`App`] takes keys,
//! elapsed time and messages, and draws on any ratatui backend.

#![forbid(unsafe_code)]

mod app;
mod cursor;
pub mod data;
mod desk;
mod disk;
mod draw;
mod form;
pub mod screens;
mod session;
mod store;
mod tabs;
mod watch;
mod wizard;

pub use app::{App, Message};
pub use desk::Desk;
pub use store::Store;
pub use watch::Watcher;
