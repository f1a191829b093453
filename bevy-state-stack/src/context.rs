//! The context through which `on_return` reaches the world.

use std::panic::Location;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RegisteredSystemError;
use bevy_ecs::world::CommandQueue;
use log::warn;
use state_stack::{Next, State};

use crate::machine::StackMachine;

/// The context of a machine whose results go to systems: `context = StackContext`.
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
}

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
            warn!("the result that `{id}` passed on at {place} is lost{advice}. {error}");
        });
        Next::stay()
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
pub trait Supplied: Send + Sync + 'static {
    fn new() -> Self;
    fn serve(&mut self, entity: Entity);
    fn commands(&mut self) -> Option<&mut CommandQueue>;
}

impl Supplied for () {
    fn new() {}

    fn serve(&mut self, _: Entity) {}

    fn commands(&mut self) -> Option<&mut CommandQueue> {
        None
    }
}

impl Supplied for StackContext {
    fn new() -> Self {
        Self { entity: Entity::PLACEHOLDER, commands: CommandQueue::default() }
    }

    #[inline]
    fn serve(&mut self, entity: Entity) {
        self.entity = entity;
    }

    #[inline]
    fn commands(&mut self) -> Option<&mut CommandQueue> {
        (!self.commands.is_empty()).then_some(&mut self.commands)
    }
}
