//! The schedules that stand for the four hooks, and the one in which requests are applied.

use bevy_app::App;
use bevy_ecs::schedule::{
    InternedScheduleLabel, Schedule, ScheduleLabel, Schedules, SingleThreadedExecutor, SystemSet,
};
use bevy_ecs::world::World;

use crate::gates::initialize_hook;
use crate::machine::{StackId, StackMachine};
use crate::mistakes::mistake;

/// The schedule in which every stack takes the transitions that were asked for.
///
/// It runs once after `PostStartup`, and in each frame just after `Update`, so what a state spawns,
/// as a scene too, is laid out and drawn in the frame that asked for it.
///
/// ```
#[doc = example_app!()]
/// fn log_stack(stack: Single<&StateStack<Screen>, Changed<StateStack<Screen>>>) {
///     println!("{}", *stack);
/// }
///
/// app.add_systems(StackTransitions, log_stack.after(ApplyStackRequests));
/// ```
#[derive(ScheduleLabel, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StackTransitions;

/// The system that applies the requests, in [`StackTransitions`] and in `FixedPostUpdate`.
///
/// ```
#[doc = example_app!()]
/// let has_started = |stack: Single<&StateStack<Screen>>| assert_eq!(stack.depth(), 1);
/// app.add_systems(StackTransitions, has_started.after(ApplyStackRequests)).update();
/// ```
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ApplyStackRequests;

macro_rules! hook_schedules {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// The state is on top while it runs, so [`Top`](crate::Top) reaches it. For the stacks of
        /// entities it runs once for each entity.
        #[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<Id: StackId>(pub Id);
    )*};
}

hook_schedules! {
    /// Runs when this state has come onto a stack.
    OnStackEnter;
    /// Runs when this state is about to leave a stack, before its scoped entities are despawned.
    OnStackExit;
    /// Runs when this state is about to be covered.
    OnStackPause;
    /// Runs when this state is on top again.
    OnStackResume;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
}

type Entry<Id> = ((Id, Hook), InternedScheduleLabel);

/// Finds the schedules that have systems, so that a step without any never leaves the stack.
pub(crate) struct HookSchedules<Id> {
    all: Vec<Entry<Id>>,
    in_use: Vec<Entry<Id>>,
    /// Those of `in_use` that have run in this round, and stay out of `Schedules` until it ends.
    held: Vec<Option<Schedule>>,
    /// The one that is running, or has panicked.
    running: Option<usize>,
}

impl<Id: StackId> HookSchedules<Id> {
    pub(crate) fn new<M: StackMachine<Id = Id>>(app: &mut App) -> Self {
        let mut all = Vec::new();
        for id in M::GRAPH.states().map(|state| state.id()) {
            all.extend([
                ((id, Hook::Enter), OnStackEnter(id).intern()),
                ((id, Hook::Exit), OnStackExit(id).intern()),
                ((id, Hook::Pause), OnStackPause(id).intern()),
                ((id, Hook::Resume), OnStackResume(id).intern()),
            ]);
        }
        all.sort_unstable_by_key(|(key, _)| *key);
        // They may run for thousands of entities in a frame, which is too often to wake threads.
        for (_, label) in &all {
            app.edit_schedule(*label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
        Self { all, in_use: Vec::new(), held: Vec::new(), running: None }
    }

    pub(crate) fn refresh(&mut self, schedules: &Schedules) {
        self.in_use.clear();
        self.in_use.extend(self.all.iter().filter(|(_, label)| {
            schedules.get(*label).is_some_and(|it| it.systems_len() > 0 || it.is_changed())
        }));
        self.held.resize_with(self.in_use.len(), || None);
    }

    #[inline]
    pub(crate) fn are_unused(&self) -> bool {
        self.in_use.is_empty()
    }

    #[inline]
    pub(crate) fn find(&self, id: Id, hook: Hook) -> Option<usize> {
        self.in_use.binary_search_by_key(&(id, hook), |(key, _)| *key).ok()
    }

    pub(crate) fn run(&mut self, index: usize, world: &mut World) {
        let ((id, _), label) = self.in_use[index];
        let held = &mut self.held[index];
        if held.is_none() {
            *held = world.resource_mut::<Schedules>().remove_temporarily(label);
        }
        if let Some(schedule) = held {
            if schedule.is_changed() {
                initialize_hook(id, schedule, world);
            }
            self.running = Some(index);
            schedule.run(world);
            self.running = None;
        }
    }

    pub(crate) fn put_back(&mut self, world: &mut World) {
        // Bevy's executor would skip the systems that it had run before the panic.
        if let Some(schedule) = self.running.take().and_then(|index| self.held[index].as_mut()) {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        for schedule in self.held.iter_mut().filter_map(Option::take) {
            if let Some(lost) = world.resource_mut::<Schedules>().reinsert(schedule) {
                mistake!(
                    "systems that were added to `{:?}` while it was in use are lost",
                    lost.label()
                );
            }
        }
    }
}
