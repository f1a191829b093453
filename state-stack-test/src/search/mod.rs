//! The search. It knows inputs and states only by number.

// What it is asked, what it learns, and what it answers.
pub mod budget;
pub mod map;
pub mod milestones;
pub mod outcome;
pub mod rules;
pub mod sightings;
pub mod situations;

// Playing, and noting what goes wrong.
pub mod checks;
pub mod crashes;
pub mod polish;
pub mod session;
pub mod shrink;

// Choosing what to play.
pub mod advance;
pub mod breadth_first;
pub mod guided;
pub mod rover;
pub mod traps;
pub mod walk;

pub mod tasks;
