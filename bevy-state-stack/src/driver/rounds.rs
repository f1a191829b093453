//! Runs every machine until none has anything left to do, since one's schedules can move another.

use std::mem::replace;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_utils::prelude::DebugName;

use crate::mistakes::mistake;

/// How many requests may follow from one another in a frame.
pub(crate) const LONGEST_CHAIN: usize = 100;

/// The driver of any machine. After a panic, the same call goes on from where that was.
pub(crate) trait Runs: Send + Sync {
    fn begin(&mut self, world: &mut World);
    /// Settles each stack that has requests now. Returns whether there was any.
    fn run_round(&mut self, world: &mut World) -> bool;
    fn exit_orphans(&mut self, world: &mut World);
    /// Returns a request that is left for the next frame, in words.
    fn end(&mut self, world: &mut World) -> Option<String>;
    /// Gives back what it has taken out of the world.
    fn put_back(&mut self, world: &mut World);
}

#[derive(Resource, Default)]
pub(crate) struct Drivers {
    /// Each with whether it moves in the fixed timestep. A driver is out while it runs.
    pub all: Vec<(bool, Option<Box<dyn Runs>>)>,
    pub has_orphans: bool,
    has_started: bool,
    has_told_of_a_chain: bool,
}

impl Drivers {
    pub fn is_running(&self) -> bool {
        self.all.iter().any(|(_, driver)| driver.is_none())
    }
}

pub(crate) fn apply_in_the_frame(world: &mut World) {
    // Every stack starts with the app, whatever its timestep.
    let has_started = replace(&mut world.resource_mut::<Drivers>().has_started, true);
    apply(world, |is_fixed| !is_fixed || !has_started);
}

pub(crate) fn apply_in_the_fixed_step(world: &mut World) {
    apply(world, |is_fixed| is_fixed);
}

fn apply(world: &mut World, is_due: impl Fn(bool) -> bool) {
    // A call from inside a hook's schedule leaves its requests to the outer call.
    if world.resource::<Drivers>().is_running() {
        return;
    }
    each(world, &is_due, |driver, world| driver.begin(world));
    exit_orphans(world);
    for _ in 0..LONGEST_CHAIN {
        let mut has_moved = false;
        each(world, &is_due, |driver, world| has_moved |= driver.run_round(world));
        if !has_moved {
            break;
        }
    }
    let mut left = None;
    each(world, &is_due, |driver, world| left = driver.end(world).or(left.take()));
    exit_orphans(world);
    if let Some(next) =
        left.filter(|_| !replace(&mut world.resource_mut::<Drivers>().has_told_of_a_chain, true))
    {
        mistake!(
            "{LONGEST_CHAIN} requests have followed from one another, so the rest wait for the next frame: {next}"
        );
    }
}

/// Runs the exits of every stack that has lost its entity, while the world is still as it was then.
pub(crate) fn exit_orphans(world: &mut World) {
    for _ in 0..LONGEST_CHAIN {
        if !replace(&mut world.resource_mut::<Drivers>().has_orphans, false) {
            break;
        }
        each(world, |_| true, |driver, world| driver.exit_orphans(world));
    }
}

/// A panic goes to the app's error handler, as that of a system does. If the handler lets the app
/// live, the transition is finished.
fn each(
    world: &mut World,
    is_due: impl Fn(bool) -> bool,
    mut run: impl FnMut(&mut dyn Runs, &mut World),
) {
    let mut index = 0;
    while let Some((is_fixed, slot)) =
        world.resource_mut::<Drivers>().into_inner().all.get_mut(index)
    {
        if let Some(mut driver) = slot.take_if(|_| is_due(*is_fixed)) {
            let outcome = catch_unwind(AssertUnwindSafe(|| run(&mut *driver, world)));
            driver.put_back(world);
            world.resource_mut::<Drivers>().all[index].1 = Some(driver);
            if let Err(panic) = outcome {
                let (name, last_run) =
                    (DebugName::borrowed("StateStackPlugin"), world.last_change_tick());
                world.fallback_error_handler()(
                    BevyError::panic("A transition panicked", panic),
                    ErrorContext::System { name, last_run },
                );
                continue;
            }
        }
        index += 1;
    }
}
