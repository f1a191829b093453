//! The plugin in headless apps.

mod beside_bevy_state;
mod entities;
mod fixture;
mod floating;
mod guards;
mod mistakes;
mod model;
#[cfg(feature = "bevy_reflect")]
mod reflection;
mod results;
mod schedules;
mod scopes;
mod systems;
