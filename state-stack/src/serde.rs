//! A stack is stored as the sequence of its states, bottom first. This format is permanent.

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{Error, SeqAccess, Visitor};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::load::Loader;
use crate::engine::slots::Slots;
use crate::machine::Machine;
use crate::stack::Stack;

impl<M: Machine + Serialize, L: Slots<M>, const CONTEXT: bool> Serialize for Stack<M, L, CONTEXT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Stops at the first state that the graph does not allow, and runs no hooks.
impl<'de, M: Machine + Deserialize<'de>, L: Slots<M>, const CONTEXT: bool> Deserialize<'de>
    for Stack<M, L, CONTEXT>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(States(PhantomData)).map(|loader| Stack::of(loader.engine))
    }
}

struct States<M, L>(PhantomData<(M, L)>);

impl<'de, M: Machine + Deserialize<'de>, L: Slots<M>> Visitor<'de> for States<M, L> {
    type Value = Loader<M, L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::GRAPH.name())
    }

    // The size hint comes from the file, so nothing is reserved for it.
    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Loader<M, L>, A::Error> {
        let mut loader = Loader::new();
        while let Some(state) = states.next_element()? {
            loader.push(state).map_err(A::Error::custom)?;
        }
        Ok(loader)
    }
}
