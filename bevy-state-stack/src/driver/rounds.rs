//! Runs every machine until none has anything left to do, since one's schedules can move another.

use std::mem::take;

use bevy_ecs::prelude::*;

/// How many requests may follow from one another in a frame.
pub(crate) const LONGEST_CHAIN: usize = 100;

/// The driver of any machine.
pub(crate) trait Runs: Send + Sync {
    /// Settles each stack that has requests now. Returns whether there was any.
    fn run_round(&mut self, world: &mut World) -> bool;
    fn warn_if_unsettled(&mut self, world: &mut World);
    fn end_frame(&mut self, world: &mut World);
}

#[derive(Resource, Default)]
pub(crate) struct Drivers(pub(crate) Vec<Box<dyn Runs>>);

/// The system that applies the requests of every stack.
///
/// The plugin runs it in [`StackTransitions`](crate::StackTransitions). Add it elsewhere too to
/// apply them more often, as after each fixed step.
///
/// ```
#[doc = example_app!()]
/// app.add_systems(FixedPostUpdate, apply_stack_requests);
/// ```
pub fn apply_stack_requests(world: &mut World) {
    // A call from inside a hook's schedule finds none, and the outer call sees to its requests.
    let Some(mut drivers) = world.get_resource_mut::<Drivers>().map(|mut it| take(&mut it.0))
    else {
        return;
    };
    let is_endless = (0..LONGEST_CHAIN)
        .all(|_| drivers.iter_mut().fold(false, |any, driver| driver.run_round(world) | any));
    for driver in &mut drivers {
        if is_endless {
            driver.warn_if_unsettled(world);
        }
        driver.end_frame(world);
    }
    world.resource_mut::<Drivers>().0 = drivers;
}
