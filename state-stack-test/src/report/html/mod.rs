//! The report as one page that needs no network.

mod escape;
mod file;
mod film;
mod graph;
mod page;
