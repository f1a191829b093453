//! Messages that reach only the state that was on top when they were written.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use state_stack::State;

use crate::current::CurrentIds;
use crate::gates::{Gate, NeedsGate};
use crate::machine::{MachineOf, OfMachine, StackMachine};

/// A `MessageReader` that yields only what was written while `S` was on top of the app's stack, so
/// that one key press reaches one state. Its system runs only while `S` is on top.
///
/// ```
#[doc = example_app!()]
/// #[derive(Message)]
/// struct Escape;
///
/// app.add_message::<Escape>().add_systems(Update, |mut keys: TopMessages<Paused, Escape>| {
///     assert_eq!(keys.read().count(), 0);
/// });
/// app.update();
/// app.world_mut().write_message(Escape);
/// app.world_mut().commands().interrupt_stack(Paused);
/// app.world_mut().flush();
/// (0..2).for_each(|_| app.update());
/// ```
#[derive(SystemParam)]
pub struct TopMessages<'w, 's, S: 'static, T: Message, M: MachineOf<S> = <S as OfMachine>::Machine>
{
    _gate_is_registered: Local<'s, NeedsGate<S, M, true>>,
    _mark_is_registered: Local<'s, NeedsMark<M, T>>,
    _gate: If<Res<'w, Gate<S, M, true>>>,
    first: Res<'w, FirstMessage<M, T>>,
    reader: MessageReader<'w, 's, T>,
}

impl<S: State<M> + 'static, T: Message, M: StackMachine> TopMessages<'_, '_, S, T, M> {
    /// The messages that this system has not read yet.
    pub fn read(&mut self) -> impl Iterator<Item = &T> {
        let first = self.first.id;
        self.reader.read_with_id().filter(move |(_, id)| id.id >= first).map(|(message, _)| message)
    }
}

/// The first message that was written since the top state has been on top.
#[derive(Resource)]
pub struct FirstMessage<M: 'static, T: 'static> {
    id: usize,
    types: PhantomData<fn() -> (M, T)>,
}

type MoveMark = fn(&mut World);

/// For each type of message that is read, what moves its [`FirstMessage`].
#[derive(Resource)]
struct Marks<M: 'static>(Vec<(TypeId, MoveMark)>, PhantomData<fn() -> M>);

/// The app's stack is current, and the state at `index` has entered or resumed.
pub(crate) fn skip_earlier<M: StackMachine>(world: &mut World, index: usize) {
    if index + 1 == world.resource::<CurrentIds<M::Id>>().ids.states.len() {
        skip_all_so_far::<M>(world);
    }
}

pub(crate) fn skip_all_so_far<M: StackMachine>(world: &mut World) {
    for index in 0..world.get_resource::<Marks<M>>().map_or(0, |marks| marks.0.len()) {
        world.resource::<Marks<M>>().0[index].1(world);
    }
}

/// As a `Local`, has the plugin mark messages of this type from now on.
pub struct NeedsMark<M, T>(PhantomData<fn() -> (M, T)>);

impl<M: StackMachine, T: Message> FromWorld for NeedsMark<M, T> {
    fn from_world(world: &mut World) -> Self {
        let mut marks = world.get_resource_or_insert_with(|| Marks::<M>(Vec::new(), PhantomData));
        if marks.0.iter().all(|(known, _)| *known != TypeId::of::<T>()) {
            marks.0.push((TypeId::of::<T>(), |world| {
                let written = world
                    .get_resource::<Messages<T>>()
                    .map_or(0, |it| it.oldest_message_count() + it.len());
                world.resource_mut::<FirstMessage<M, T>>().id = written;
            }));
            world.insert_resource(FirstMessage::<M, T> { id: 0, types: PhantomData });
        }
        Self(PhantomData)
    }
}
