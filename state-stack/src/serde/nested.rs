//! One stack is saved as a plain stack, and tabs as a sequence of the index and the stacks.

use core::marker::PhantomData;
use core::{array, fmt};

use serde_core::de::{Error, Expected, SeqAccess, Visitor};
use serde_core::ser::SerializeSeq;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::machine::Machine;
use crate::nested::Nested;

impl<M: Machine<Stack: Serialize>, const N: usize, K> Serialize for Nested<M, N, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if N == 1 {
            return self.tab(0).serialize(serializer);
        }
        let mut saved = serializer.serialize_seq(Some(1 + N))?;
        saved.serialize_element(&self.selected())?;
        (0..N).try_for_each(|index| saved.serialize_element(self.tab(index)))?;
        saved.end()
    }
}

impl<'de, M: Machine<Stack: Deserialize<'de>>, const N: usize, K> Deserialize<'de>
    for Nested<M, N, K>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if N > 1 {
            return deserializer.deserialize_seq(Tabs(PhantomData));
        }
        let mut stacks = array::from_fn(|_| M::empty_stack());
        stacks[0] = M::Stack::deserialize(deserializer)?;
        Ok(Self::of(stacks, 0))
    }
}

struct Tabs<M, const N: usize, K>(PhantomData<(M, K)>);

impl<'de, M: Machine<Stack: Deserialize<'de>>, const N: usize, K> Visitor<'de> for Tabs<M, N, K> {
    type Value = Nested<M, N, K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an index below {N}, and {N} stacks of `{}`", M::GRAPH.name())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut saved: A) -> Result<Self::Value, A::Error> {
        let unfit = || A::Error::custom(format_args!("expected {}", &self as &dyn Expected));
        let selected =
            saved.next_element::<usize>()?.filter(|index| *index < N).ok_or_else(unfit)?;
        let mut stacks = array::from_fn(|_| M::empty_stack());
        for stack in &mut stacks {
            *stack = saved.next_element()?.ok_or_else(unfit)?;
        }
        match saved.next_element::<M::Stack>()? {
            Some(_) => Err(unfit()),
            None => Ok(Nested::of(stacks, selected)),
        }
    }
}
