//! The plugin in headless apps.

mod beside_bevy_state;
mod collisions;
mod conditions;
mod entities;
mod fixed_step;
mod fixture;
mod floating;
mod guards;
mod hiding;
mod keys;
mod mistakes;
mod model;
mod nested;
mod panics;
#[cfg(feature = "bevy_reflect")]
mod reflection;
mod results;
mod rollback;
#[cfg(feature = "bevy_reflect")]
mod scenes;
mod schedules;
mod scopes;
mod scripts;
mod systems;
mod whole;
