//! The plugin.

use std::sync::{Mutex, PoisonError};

use bevy_app::{
    App, First, FixedFirst, FixedPostUpdate, MainScheduleOrder, Plugin, PostStartup, SpawnScene,
};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use state_stack::{Drive, Initial};

use crate::context::PluginContext;
use crate::current::{CurrentIds, CurrentPlace, Ids, Place, StackKind, Stacks};
use crate::driver::machine::Driver;
use crate::driver::rounds::{Drivers, Runs, apply_in_the_fixed_step, apply_in_the_frame};
use crate::inbox::Inbox;
use crate::machine::StackMachine;
use crate::mistakes::mistake;
use crate::nested;
use crate::requests::Requests;
use crate::schedules::{ApplyStackRequests, HookSchedules, StackTransitions};
use crate::scope::component::ScopedTo;
use crate::scope::scopes::Scopes;
use crate::scope::waiting::join_or_wait;
use crate::start::{StartStack, request_the_start};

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
    /// `None` for a nested machine.
    new_driver: Option<NewDriver<M::Id>>,
    is_fixed: bool,
    pub(crate) register_types: Vec<fn(&mut App)>,
}

type NewDriver<Id> = fn(&mut World, HookSchedules<Id>) -> Box<dyn Runs>;

impl<M: StackMachine> StateStackPlugin<M> {
    /// Gives the app a stack, on an entity of its own, which enters `initial` after `PostStartup`.
    /// Other entities can have stacks of this machine too.
    #[track_caller]
    pub fn new<C: PluginContext>(initial: impl Initial<M> + Send + Sync + 'static) -> Self
    where
        M: Drive<C, BevyError>,
    {
        Self { start: Mutex::new(Some(StartStack::new(initial))), ..Self::for_entities() }
    }

    /// Runs only the stacks that you put on entities, with [`StartStack`].
    pub fn for_entities<C: PluginContext>() -> Self
    where
        M: Drive<C, BevyError>,
    {
        let new_driver: NewDriver<M::Id> =
            |world, schedules| Box::new(Driver::<M, C>::new(world, schedules));
        Self { new_driver: Some(new_driver), ..Self::for_nested() }
    }

    /// For an `inner` machine. Its states get their schedules, run conditions and scoped entities,
    /// wherever another machine holds them in a `Nested`. The owner's systems move them.
    pub fn for_nested() -> Self {
        Self {
            start: Mutex::new(None),
            new_driver: None,
            is_fixed: false,
            register_types: Vec::new(),
        }
    }

    /// Applies this machine's requests after each fixed step, in `FixedPostUpdate`, and not in each frame.
    #[must_use]
    pub fn in_fixed_step(self) -> Self {
        Self { is_fixed: true, ..self }
    }
}

impl<M: StackMachine> Plugin for StateStackPlugin<M> {
    fn build(&self, app: &mut App) {
        let name = M::GRAPH.name();
        if app.world().contains_resource::<CurrentIds<M::Id>>() {
            return mistake!(
                "a second plugin for `{name}` is ignored, even with other generic arguments"
            );
        }
        add_systems(app, self.is_fixed);
        let count = |mut inbox: If<ResMut<Inbox<M>>>| inbox.moment = inbox.moment.wrapping_add(1);
        app.add_systems(if self.is_fixed { First.intern() } else { FixedFirst.intern() }, count);
        #[cfg(feature = "bevy_reflect")]
        Self::register_scopes(app);
        self.register_types.iter().for_each(|register| register(app));
        let (schedules, world) = (HookSchedules::new::<M>(app), app.world_mut());

        let start = self.start.lock().unwrap_or_else(PoisonError::into_inner).take();
        let (entity, place) =
            (start.is_some().then(|| world.spawn(Name::new(name)).id()), CurrentPlace::default());
        place.set(entity.map(Place::on));
        let kind = match (entity, self.new_driver) {
            (Some(_), _) => StackKind::App,
            (None, Some(_)) => StackKind::Entities,
            (None, None) => StackKind::Nested,
        };
        world.insert_resource(CurrentIds::<M::Id> {
            place: place.clone(),
            ids: Ids::default(),
            kind,
            graph: M::GRAPH,
        });
        world.insert_resource(Scopes::new::<M>(entity));
        if let Some(new_driver) = self.new_driver {
            world.insert_resource(Inbox::<M>::new());
            world.insert_resource(Stacks::<M> { app: entity, current: place, orphans: Vec::new() });
            let driver = new_driver(world, schedules);
            world.resource_mut::<Drivers>().all.push((self.is_fixed, Some(driver)));
        } else {
            nested::add::<M>(world, schedules);
        }
        take_in_earlier_entities::<M>(world);
        entity
            .zip(start)
            .into_iter()
            .for_each(|(entity, start)| _ = world.entity_mut(entity).insert(start));
    }
}

fn add_systems(app: &mut App, is_fixed: bool) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    if !order.labels.contains(&StackTransitions.intern()) {
        order.insert_before(SpawnScene, StackTransitions);
        order.insert_startup_after(PostStartup, StackTransitions);
        app.init_resource::<Drivers>().edit_schedule(StackTransitions, |schedule| {
            schedule
                .set_executor(SingleThreadedExecutor::new())
                .add_systems(apply_in_the_frame.in_set(ApplyStackRequests));
        });
    }
    if is_fixed && app.world().resource::<Drivers>().all.iter().all(|(is_fixed, _)| !is_fixed) {
        app.add_systems(FixedPostUpdate, apply_in_the_fixed_step.in_set(ApplyStackRequests));
    }
}

/// The order in which an app is put together must not matter.
fn take_in_earlier_entities<M: StackMachine>(world: &mut World) {
    fn all_with<C: Component>(world: &mut World) -> Vec<Entity> {
        world.query_filtered::<Entity, (With<C>, Allow<Disabled>)>().iter(world).collect()
    }
    for entity in all_with::<Requests<M>>(world) {
        world.get_resource::<Inbox<M>>().inspect(|inbox| inbox.post(entity));
        request_the_start::<M>(&mut world.into(), entity);
    }
    all_with::<ScopedTo<M::Id>>(world)
        .into_iter()
        .for_each(|entity| join_or_wait::<M::Id>(&mut world.into(), entity));
}
