//! A stack is stored as the sequence of its states, bottom first. This format is permanent.

use core::fmt;
use core::marker::PhantomData;

use serde_core::de::{Error, SeqAccess, Visitor};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::load::Loader;
use crate::machine::{Machine, Stack, Storage};

impl<M: Machine + Serialize, L: Storage<M>> Serialize for Stack<M, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Stops at the first state that the graph does not allow, and runs no hooks.
impl<'de, M: Machine + Deserialize<'de>, L: Storage<M>> Deserialize<'de> for Stack<M, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(States(PhantomData))
    }
}

struct States<M, L>(PhantomData<(M, L)>);

impl<'de, M: Machine + Deserialize<'de>, L: Storage<M>> Visitor<'de> for States<M, L> {
    type Value = Stack<M, L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::GRAPH.name())
    }

    // The size hint comes from the file, so nothing is reserved for it.
    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Stack<M, L>, A::Error> {
        let mut loader = Loader::new();
        while let Some(state) = states.next_element()? {
            loader.push(state).map_err(A::Error::custom)?;
        }
        Ok(loader.finish())
    }
}
