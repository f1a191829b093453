use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde_core::ser::{self, SerializeSeq};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::load::Loader;
use crate::machine::{Extras, Machine, Stack, Storage};
use crate::serde::load::OneState;
use crate::serde::save::Tagged;

/// Leaves out any question that a guard has open.
impl<M: Machine + Serialize, L: Storage<M>> Serialize for Stack<M, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.slots.extras().has_output() {
            let message =
                "this stack holds an output, which a save would lose: call `take_output` first";
            return Err(ser::Error::custom(message));
        }
        let question = self.question_range();
        let mut saved = serializer.serialize_seq(Some(self.depth() - question.len()))?;
        let mut states = self.iter().enumerate().filter(|(index, _)| !question.contains(index));
        states.try_for_each(|(_, state)| saved.serialize_element(&Tagged(state)))?;
        saved.end()
    }
}

/// Stops at the first state that the graph does not allow, and runs no hooks.
impl<'de, M: Machine + Deserialize<'de>, L: Storage<M>> Deserialize<'de> for Stack<M, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(deserializer, false)
    }
}

pub(super) fn load<'de, M: Machine + Deserialize<'de>, L: Storage<M>, D: Deserializer<'de>>(
    deserializer: D,
    salvages: bool,
) -> Result<Stack<M, L>, D::Error> {
    let can_skip = deserializer.is_human_readable();
    deserializer.deserialize_seq(States { salvages, can_skip, stack: PhantomData })
}

struct States<M, L> {
    salvages: bool,
    can_skip: bool,
    stack: PhantomData<(M, L)>,
}

impl<'de, M: Machine + Deserialize<'de>, L: Storage<M>> Visitor<'de> for States<M, L> {
    type Value = Stack<M, L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::GRAPH.name())
    }

    // The size hint comes from the file, so nothing is reserved for it.
    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Stack<M, L>, A::Error> {
        let one = || OneState::<M> { salvages: self.salvages, machine: PhantomData };
        let mut loader = Loader::new();
        loop {
            let Some(state) = states.next_element_seed(one())? else { return Ok(loader.finish()) };
            match state.map(|state| loader.push(state)) {
                Some(Ok(())) => {}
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
