//! A frame is stored as a sequence of its call's identity and its variables.

use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde_core::de::value::{EnumAccessDeserializer, U64Deserializer};
use serde_core::de::{
    DeserializeSeed, EnumAccess, Error, IgnoredAny, SeqAccess, VariantAccess, Visitor,
};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::frames::{AnyFrame, Room, Waiting};
use crate::machine::Machine;
use crate::private::calls::never;
use crate::private::kept::ToConstant;
use crate::serde::described::read::FromDescribed;
use crate::serde::described::write::Described;
use crate::serde::load::OneState;
use crate::serde::tag::{DESCRIBED_FRAME, Names, PLAIN_FRAME};

#[doc(hidden)]
pub trait SaveFrame {
    fn save<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;
}

/// Both states are given by their positions among the variants.
#[doc(hidden)]
pub trait LoadFrame<'de>: Sized {
    /// The state that is called and the frame, or `None` if the caller has no such call.
    fn load<A: SeqAccess<'de>>(
        caller: usize,
        from: &mut A,
    ) -> Result<Option<(usize, Self)>, A::Error>;
}

#[doc(hidden)]
pub fn identity<'de, A: SeqAccess<'de>>(
    from: &mut A,
    known: Names,
) -> Result<Option<&'static str>, A::Error> {
    Ok(from.next_element_seed(Known(known))?.flatten())
}

#[doc(hidden)]
pub fn variable<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(from: &mut A) -> Result<T, A::Error> {
    from.next_element()?.ok_or_else(|| A::Error::custom("a call lacks one of its variables"))
}

impl<C: Serialize> Serialize for ToConstant<C> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.rest.serialize(to)
    }
}

impl<'de, C: Deserialize<'de>> Deserialize<'de> for ToConstant<C> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        C::deserialize(from).map(|rest| Self { rest, is_loaded: true })
    }
}

/// Finds a call's identity among these.
struct Known(Names);

impl<'de> DeserializeSeed<'de> for Known {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for Known {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the identity of a call")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|known| *known == name))
    }
}

/// The frames of a stack that can be saved.
pub trait SaveFrames {
    fn save<S: Serializer>(&self, _index: usize, _: S) -> Result<S::Ok, S::Error> {
        never()
    }
}

impl SaveFrames for () {}

impl<R: Room<Frame: SaveFrame>> SaveFrames for Waiting<R> {
    fn save<S: Serializer>(&self, index: usize, to: S) -> Result<S::Ok, S::Error> {
        self.get(index).unwrap_or_else(never).save(to)
    }
}

/// A frame, after the position of the state that it called.
type Loaded<M> = Option<(usize, <M as Machine>::StepPayload)>;

/// The frames of a stack that can be loaded.
pub trait LoadFrames<'de, M: Machine> {
    fn load<A: SeqAccess<'de>>(_caller: usize, _: &mut A) -> Result<Loaded<M>, A::Error> {
        Ok(None)
    }
}

impl<M: Machine> LoadFrames<'_, M> for () {}

impl<'de, M: Machine, R: Room<Frame: LoadFrame<'de> + AnyFrame<M>>> LoadFrames<'de, M>
    for Waiting<R>
{
    fn load<A: SeqAccess<'de>>(caller: usize, from: &mut A) -> Result<Loaded<M>, A::Error> {
        Ok(R::Frame::load(caller, from)?.map(|(callee, frame)| (callee, frame.into_payload())))
    }
}

/// The frame at an index, as an element of a saved stack.
pub(super) struct FrameAt<'a, F>(pub(super) &'a F, pub(super) usize);

struct Variables<'a, F>(&'a FrameAt<'a, F>);

impl<F: SaveFrames> Serialize for Variables<'_, F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.0.save(self.0.1, to)
    }
}

impl<F: SaveFrames> Serialize for FrameAt<'_, F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.serialize_newtype_variant("Frame", PLAIN_FRAME.0, PLAIN_FRAME.1, &Variables(self))
        } else {
            let (number, name) = DESCRIBED_FRAME;
            to.serialize_newtype_variant("Frame", number, name, &Described(&Variables(self)))
        }
    }
}

/// Reads the element after a called state. It skips one that is no frame of this caller.
pub(super) struct OneFrame<M, F> {
    pub(super) caller: usize,
    pub(super) salvages: bool,
    pub(super) types: PhantomData<(M, F)>,
}

impl<'de, M: Machine + Deserialize<'de>, F: LoadFrames<'de, M>> DeserializeSeed<'de>
    for OneFrame<M, F>
{
    type Value = Loaded<M>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Loaded<M>, D::Error> {
        from.deserialize_enum("Frame", &[PLAIN_FRAME.1, DESCRIBED_FRAME.1], self)
    }
}

impl<'de, M: Machine + Deserialize<'de>, F: LoadFrames<'de, M>> Visitor<'de> for OneFrame<M, F> {
    type Value = Loaded<M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a call that waits")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, from: A) -> Result<Loaded<M>, A::Error> {
        match from.variant_seed(Found::NamedState)? {
            (Found::Plain, from) => from.newtype_variant_seed(Sequence(self)),
            (Found::Described, from) => {
                let (salvages, is_damaged) = (self.salvages, Cell::new(false));
                from.newtype_variant_seed(FromDescribed::new(Sequence(self), &is_damaged)).or_else(
                    |error| if salvages && !is_damaged.get() { Ok(None) } else { Err(error) },
                )
            }
            // A state with no fields has nothing to skip, and the format then says so.
            (Found::NamedState, from) => Ok(from.newtype_variant::<IgnoredAny>().ok().and(None)),
            (Found::NumberedState(number), from) => {
                let state = OneState::<M> { salvages: false, machine: PhantomData };
                state.deserialize(EnumAccessDeserializer::new(Replay(number, from))).map(|_| None)
            }
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<Loaded<M>, A::Error> {
        let loaded = F::load(self.caller, &mut from)?;
        while from.next_element::<IgnoredAny>()?.is_some() {
            if loaded.is_some() {
                return Err(A::Error::custom("a call has a variable too many"));
            }
        }
        Ok(loaded)
    }
}

struct Sequence<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Sequence<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        from.deserialize_seq(self.0)
    }
}

/// What an element's variant is. It is also the seed that reads that.
enum Found {
    Plain,
    Described,
    NamedState,
    NumberedState(u64),
}

impl<'de> DeserializeSeed<'de> for Found {
    type Value = Self;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Found {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("variant identifier")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        Ok(match u32::try_from(number) {
            Ok(number) if number == PLAIN_FRAME.0 => Self::Plain,
            Ok(number) if number == DESCRIBED_FRAME.0 => Self::Described,
            _ => Self::NumberedState(number),
        })
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        Ok(match name {
            _ if name == PLAIN_FRAME.1 => Self::Plain,
            _ if name == DESCRIBED_FRAME.1 => Self::Described,
            _ => Self::NamedState,
        })
    }
}

/// A variant whose number has been read, and is told again.
struct Replay<A>(u64, A);

impl<'de, A: VariantAccess<'de>> EnumAccess<'de> for Replay<A> {
    type Error = A::Error;
    type Variant = A;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A), A::Error> {
        Ok((seed.deserialize(U64Deserializer::new(self.0))?, self.1))
    }
}
