use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{self, DeserializeSeed, IgnoredAny, SeqAccess, Visitor};
use serde_core::ser::{self, SerializeSeq};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::load::Loader;
use crate::machine::{Extras, Frames, Machine, Stack, Storage};
use crate::serde::frames::{FrameAt, LoadFrames, OneFrame, SaveFrames};
use crate::serde::load::OneState;
use crate::serde::names::Unknown;
use crate::serde::save::Tagged;
use crate::serde::tag::HasFields;
use crate::serde::whole::{Stuck, Whole};

/// Leaves out any question that a guard has open, and the scripts that wait for its answer.
impl<M: Machine + Serialize, L: Storage<M, Frames: SaveFrames>> Serialize for Stack<M, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save(self, serializer, Unknown.has_fields())
    }
}

/// The same for a `ScreenStack`, which knows how its enum is loaded.
#[doc(hidden)]
pub fn save<M: Machine + Serialize, L: Storage<M, Frames: SaveFrames>, S: Serializer>(
    stack: &Stack<M, L>,
    serializer: S,
    has_fields: HasFields,
) -> Result<S::Ok, S::Error> {
    if stack.slots.extras().has_output() {
        let message =
            "this stack holds an output, which a save would lose: call `take_output` first";
        return Err(ser::Error::custom(message));
    }
    let is_called = |index: usize| index > 0 && stack.is_under_its_callee(index - 1);
    let length = stack.lasting().map(|index| 1 + usize::from(is_called(index))).sum();
    let mut saved = serializer.serialize_seq(Some(length))?;
    for index in stack.lasting() {
        saved.serialize_element(&Tagged { state: stack.at(index), has_fields })?;
        if is_called(index) {
            saved.serialize_element(&FrameAt(stack.slots.frames(), index - 1))?;
        }
    }
    saved.end()
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// The indices of the states that would be left if an open question were declined.
    fn lasting(&self) -> impl Iterator<Item = usize> {
        let question = self.question_range();
        let is_idle = |index: usize| self.has_script_at(index) && !self.is_under_its_callee(index);
        let has_idle_scripts = M::HAS_SCRIPTS && (0..self.depth()).any(is_idle);
        let would_leave = move |index: usize| {
            has_idle_scripts && (index..).take_while(|&it| self.has_script_at(it)).any(is_idle)
        };
        let depth = if would_leave(0) { 0 } else { self.depth() };
        (0..depth).filter(move |index| !question.contains(index) && !would_leave(*index))
    }
}

/// Stops at the first state that the graph does not allow, and runs no hooks.
impl<'de, M: Machine + Deserialize<'de>, L: Storage<M, Frames: LoadFrames<'de, M>>> Deserialize<'de>
    for Stack<M, L>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(deserializer, false)
    }
}

pub(super) fn load<
    'de,
    M: Machine + Deserialize<'de>,
    L: Storage<M, Frames: LoadFrames<'de, M>>,
    D: Deserializer<'de>,
>(
    deserializer: D,
    salvages: bool,
) -> Result<Stack<M, L>, D::Error> {
    let can_skip = salvages && deserializer.is_human_readable();
    deserializer.deserialize_seq(States { salvages, can_skip, stack: PhantomData })
}

struct States<M, L> {
    salvages: bool,
    can_skip: bool,
    stack: PhantomData<(M, L)>,
}

impl<M, L> States<M, L> {
    /// An element that does not fit, and has been skipped, is `Some(None)`.
    fn next<'de, T, A: SeqAccess<'de>>(
        &self,
        from: &mut A,
        seed: impl DeserializeSeed<'de, Value = Option<T>>,
    ) -> Result<Option<Option<T>>, A::Error> {
        if !self.can_skip {
            return from.next_element_seed(seed);
        }
        Ok(from.next_element_seed(Whole(seed, Stuck(&Cell::new(false))))?.map(Option::flatten))
    }
}

impl<'de, M: Machine + Deserialize<'de>, L: Storage<M, Frames: LoadFrames<'de, M>>> Visitor<'de>
    for States<M, L>
{
    type Value = Stack<M, L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::GRAPH.name())
    }

    // The size hint comes from the file, so nothing is reserved for it.
    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Stack<M, L>, A::Error> {
        let one = || OneState::<M> { salvages: self.salvages, machine: PhantomData };
        let mut loader = Loader::new();
        loop {
            let Some(state) = self.next(&mut states, one())? else {
                if !self.salvages {
                    loader.checker.may_end().map_err(de::Error::custom)?;
                }
                return Ok(loader.finish());
            };
            match state.map(|state| loader.push(state)) {
                Some(Ok(false)) => {}
                Some(Ok(true)) => {
                    let seed = loader.frame_to_read(self.salvages);
                    let frame = self.next(&mut states, seed)?;
                    let has_ended = frame.is_none();
                    if frame.flatten().is_some_and(|(callee, frame)| loader.wait(callee, frame)) {
                        continue;
                    }
                    if !self.salvages {
                        let invalid = loader.checker.nobody_waits();
                        return Err(de::Error::custom(format_args!(
                            "{invalid}: the call has changed since it was saved"
                        )));
                    }
                    loader.retreat();
                    if has_ended {
                        return Ok(loader.finish());
                    }
                    break;
                }
                Some(Err(invalid)) if !self.salvages => return Err(de::Error::custom(invalid)),
                _ => break,
            }
        }
        // What follows the stack in the file can be read only after the rest of it.
        if self.can_skip {
            while states.next_element::<IgnoredAny>()?.is_some() {}
        } else {
            while states.next_element_seed(one())?.is_some() {}
        }
        Ok(loader.finish())
    }
}

/// For a last state that was called.
impl<M: Machine, L: Storage<M>> Loader<M, L> {
    fn frame_to_read(&self, salvages: bool) -> OneFrame<M, L::Frames> {
        let caller = M::id_of(self.stack.at(self.stack.depth() - 2));
        OneFrame {
            caller: M::GRAPH.position(caller).unwrap_or_default(),
            salvages,
            types: PhantomData,
        }
    }

    /// Gives the caller its frame, if the state above can answer that call.
    fn wait(&mut self, callee: usize, frame: M::StepPayload) -> bool {
        let (top, callee) = (self.stack.depth() - 1, M::GRAPH.at(callee).id());
        let fits = self.checker.calls_lead_to([callee].into_iter(), M::id_of(self.stack.at(top)));
        if fits {
            self.stack.slots.frames_mut().put(top - 1, frame);
        }
        fits
    }
}
