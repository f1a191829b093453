//! Plays the tracker through ratatui's test backend, on a copy of the sample.

mod exploring;
mod files;
mod losses;
mod moving;
mod user;
mod writing;
