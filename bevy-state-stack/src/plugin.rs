//! The plugin.

use std::sync::{Mutex, PoisonError};

use bevy_app::{App, MainScheduleOrder, Plugin, PostStartup, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use log::warn;
use state_stack::{Drive, Initial};

use crate::component::StartStack;
use crate::context::Supplied;
use crate::current::{Outline, Stacks};
use crate::driver::Driver;
use crate::driver::rounds::{Drivers, apply_stack_requests};
use crate::gates::Switches;
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::schedules::{HookSchedules, StackTransitions};
use crate::scope::Scopes;

/// Runs the stacks of the machine `M`. Add one for each machine.
///
/// The machine is `driven`, and has no context or [`StackContext`](crate::StackContext). If it has
/// an `error`, that is `BevyError`, and goes to the app's error handler.
///
/// ```
/// use bevy_app::prelude::*;
/// use bevy_state_stack::prelude::*;
///
/// #[state_machine(driven)]
/// enum Screen {
///     #[state(initial)]
///     Title,
/// }
///
/// #[state_machine(driven)]
/// enum Ai {
///     #[state(initial)]
///     Patrol,
/// }
///
/// App::new().add_plugins((StateStackPlugin::new(Title), StateStackPlugin::<Ai>::for_entities()));
/// ```
pub struct StateStackPlugin<M: StackMachine> {
    /// `Plugin::build` has only `&self`, and a state need not be `Clone`.
    start: Mutex<Option<StartStack<M>>>,
    install_driver: fn(&mut App),
    pub(crate) register_types: fn(&mut App),
}

impl<M: StackMachine> StateStackPlugin<M> {
    /// Gives the app a stack, on an entity of its own, which enters `initial` after `PostStartup`.
    /// Other entities can have stacks of this machine too.
    #[track_caller]
    pub fn new<C: Supplied>(initial: impl Initial<M> + Send + Sync + 'static) -> Self
    where
        M: Drive<C, BevyError>,
    {
        Self { start: Mutex::new(Some(StartStack::new(initial))), ..Self::for_entities() }
    }

    /// Runs only the stacks that you put on entities, with [`StartStack`].
    pub fn for_entities<C: Supplied>() -> Self
    where
        M: Drive<C, BevyError>,
    {
        Self { start: Mutex::new(None), install_driver: install::<M, C>, register_types: |_| {} }
    }
}

impl<M: StackMachine> Plugin for StateStackPlugin<M> {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<Outline<M::Id>>() {
            let name = M::GRAPH.name();
            return warn!(
                "a second plugin for `{name}` is ignored, even with other generic arguments"
            );
        }
        add_schedule(app);
        app.init_resource::<Inbox<M>>()
            .init_resource::<Switches<M::Id>>()
            .init_resource::<Outline<M::Id>>()
            .insert_resource(Scopes::new::<M>());

        let start = self.start.lock().unwrap_or_else(PoisonError::into_inner).take();
        let entity = start.map(|it| app.world_mut().spawn((it, Name::new(M::GRAPH.name()))).id());
        app.insert_resource(Stacks::<M>::new(entity));
        (self.install_driver)(app);
        (self.register_types)(app);
    }
}

fn add_schedule(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    if !order.labels.contains(&StackTransitions.intern()) {
        order.insert_before(PostUpdate, StackTransitions);
        order.insert_startup_after(PostStartup, StackTransitions);
        app.edit_schedule(StackTransitions, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new()).add_systems(apply_stack_requests);
        });
    }
}

fn install<M: StackMachine + Drive<C, BevyError>, C: Supplied>(app: &mut App) {
    let schedules = HookSchedules::new::<M>(app);
    let driver = Driver::<M, C>::new(app.world_mut(), schedules);
    app.world_mut().get_resource_or_init::<Drivers>().0.push(Box::new(driver));
}
