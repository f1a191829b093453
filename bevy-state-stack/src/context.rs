//! The context through which `on_return`, guards and scripts reach the world.

use std::mem::swap;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::thread;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RegisteredSystemError;
use bevy_ecs::world::CommandQueue;
use state_stack::{Next, State};

use crate::machine::StackMachine;
use crate::mistakes::mistake;

/// The context of a machine whose results, guards or scripts need the world: `context = StackContext`.
///
/// The core demands an `on_return` for each result, so a dialog's answer cannot be forgotten.
/// [`run`](Self::run) hands it on to a system, which runs straight away.
///
/// ```
/// use bevy_app::prelude::*;
/// use bevy_ecs::prelude::*;
/// use bevy_state_stack::prelude::*;
///
/// #[state_machine(driven, context = StackContext)]
/// enum Screen {
///     #[state(initial, push(Confirm))]
///     Title,
///     #[state(returns = bool)]
///     Confirm,
/// }
///
/// impl ScreenOnReturn<Confirm> for Title {
///     fn on_return(&mut self, cx: &mut StackContext, sure: bool) -> Next<Self> {
///         cx.run(exit_if_sure, sure)
///     }
/// }
///
/// fn exit_if_sure(In(sure): In<bool>, mut exit: MessageWriter<AppExit>) {
///     if sure {
///         exit.write(AppExit::Success);
///     }
/// }
/// ```
pub struct StackContext {
    entity: Entity,
    commands: CommandQueue,
    /// The app's world while a step runs, and an empty one otherwise.
    world: World,
    /// Keeps systems from the stack, which is out of the world during a step.
    close_gates: Option<CloseGates>,
}

type CloseGates = fn(&mut World);

impl StackContext {
    /// Runs `system` with `input` as soon as this step is over, and returns `Next::stay()`.
    ///
    /// The state is on top by then, so the system can take [`Top`](crate::Top) and ask for a
    /// transition, which follows in the same frame. As with `Commands::run_system_cached`, the
    /// system may not capture anything, and a failure is a warning.
    #[track_caller]
    pub fn run<T, Marker, S, M>(
        &mut self,
        system: impl IntoSystem<In<T>, (), Marker> + Send + 'static,
        input: T,
    ) -> Next<S, M>
    where
        T: Send + 'static,
        Marker: 'static,
        S: State<M>,
        M: StackMachine,
    {
        let (id, place) = (M::id_for::<S>(), Location::caller());
        self.commands.push(move |world: &mut World| {
            let Err(error) = world.run_system_cached_with(system, input) else { return };
            let advice = match error {
                RegisteredSystemError::Skipped(_) => format!(". Any `Top` there is `Top<{id}>`"),
                _ => String::new(),
            };
            mistake!("the result that `{id}` passed on at {place} is lost{advice}. {error}");
        });
        Next::stay()
    }

    /// The world, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change. The stack that is moving is not in it: use `self`, or `#[below]`.
    pub fn world_mut(&mut self) -> &mut World {
        self.close_gates.take().into_iter().for_each(|close| close(&mut self.world));
        &mut self.world
    }

    /// Applies `command` as soon as this step is over.
    pub fn queue(&mut self, command: impl Command) {
        self.commands.push(command.handle_error());
    }

    /// The entity that has the stack, or had it.
    pub fn entity(&self) -> Entity {
        self.entity
    }
}

/// The contexts that the plugin can supply.
#[diagnostic::on_unimplemented(
    message = "the plugin cannot supply a context of the type `{Self}`",
    note = "write `context = StackContext` in `#[state_machine(..)]`, or no `context`"
)]
pub trait PluginContext: Send + Sync + 'static {
    const REACHES_THE_WORLD: bool;

    fn new() -> Self;

    /// Gives `step` the world. A panic is returned, since the stack has yet to be put back.
    fn with_world<R>(
        &mut self,
        _: &mut World,
        _: Entity,
        _: CloseGates,
        step: impl FnOnce(&mut Self) -> R,
    ) -> thread::Result<R> {
        catch_unwind(AssertUnwindSafe(|| step(self)))
    }

    fn apply_commands(&mut self, _: &mut World) {}
}

impl PluginContext for () {
    const REACHES_THE_WORLD: bool = false;

    fn new() {}
}

impl PluginContext for StackContext {
    const REACHES_THE_WORLD: bool = true;

    fn new() -> Self {
        Self {
            entity: Entity::PLACEHOLDER,
            commands: CommandQueue::default(),
            world: World::new(),
            close_gates: None,
        }
    }

    fn with_world<R>(
        &mut self,
        world: &mut World,
        entity: Entity,
        close_gates: CloseGates,
        step: impl FnOnce(&mut Self) -> R,
    ) -> thread::Result<R> {
        (self.entity, self.close_gates) = (entity, Some(close_gates));
        swap(world, &mut self.world);
        let outcome = catch_unwind(AssertUnwindSafe(|| step(self)));
        swap(world, &mut self.world);
        outcome
    }

    fn apply_commands(&mut self, world: &mut World) {
        if !self.commands.is_empty() {
            self.commands.apply(world);
        }
    }
}
