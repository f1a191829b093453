//! Checks that a state has the fields that it was saved with.

use core::cell::Cell;
use core::fmt;

use serde_core::de::value::{self, StrDeserializer};
use serde_core::de::{
    DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde_core::{Deserialize, Deserializer};

use crate::serde::tag::{Names, Shape};

/// What the file says of a state.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
}

impl Stored {
    pub(super) fn has<E: Error>(self, fields: usize) -> Result<(), E> {
        if self.shape == Shape::of_variant(fields) { Ok(()) } else { Err(self.mismatch()) }
    }

    /// A struct with one field is stored as that field would be.
    pub(super) fn wraps<E: Error>(self, fields: usize) -> Result<(), E> {
        match fields {
            _ if self.shape == Shape::of_wrapped_struct(fields) => Ok(()),
            1 => self.has(1),
            _ => Err(self.mismatch()),
        }
    }

    pub(super) fn mismatch<E: Error>(self) -> E {
        E::custom(format_args!("the fields of `{}` have changed since it was saved", self.name))
    }
}

/// Counts a struct's fields as they are read. serde's list of them has the aliases too.
pub(super) struct Counting<V> {
    pub(super) visitor: V,
    pub(super) stored: Stored,
    pub(super) is_wrapped: bool,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Counting<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        let mut counted = Counted { fields, count: 0 };
        let Self { visitor, stored, is_wrapped } = self;
        let value = visitor.visit_seq(&mut counted)?;
        if is_wrapped { stored.wraps(counted.count) } else { stored.has(counted.count) }
            .map(|()| value)
    }

    /// Fields that come with their names need no counting.
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_map(fields)
    }
}

struct Counted<A> {
    fields: A,
    count: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Counted<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let field = self.fields.next_element_seed(seed)?;
        self.count += usize::from(field.is_some());
        Ok(field)
    }
}

/// The names of the fields of this state, or of the struct that it wraps, with their aliases.
pub(super) fn names_in<'de, M: Deserialize<'de>>(state: &'static str) -> Names {
    let found = Cell::new(&[][..]);
    _ = M::deserialize(Probe { state: Some(state), found: &found });
    found.get()
}

/// Leads the enum's `Deserialize` to a state's fields, and fails there.
#[derive(Clone, Copy)]
struct Probe<'a> {
    /// `None` once it has been chosen.
    state: Option<&'static str>,
    found: &'a Cell<Names>,
}

impl Probe<'_> {
    fn end<T>(self, fields: Names) -> Result<T, value::Error> {
        self.found.set(fields);
        Err(Error::custom("the fields have been found"))
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, value::Error> {
        self.end(&[])
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, value::Error> {
        visitor.visit_enum(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, value::Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Names,
        _: V,
    ) -> Result<V::Value, value::Error> {
        self.end(fields)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    serde_core::forward_to_deserialize_any! {
        bool char f32 f64 i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 str string bytes byte_buf option
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> EnumAccess<'de> for Probe<'_> {
    type Error = value::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        mut self,
        seed: S,
    ) -> Result<(S::Value, Self), value::Error> {
        let Some(state) = self.state.take() else { return self.end(&[]) };
        Ok((seed.deserialize(StrDeserializer::new(state))?, self))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = value::Error;

    fn unit_variant(self) -> Result<(), value::Error> {
        self.end(&[])
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, value::Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, value::Error> {
        self.end(&[])
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        _: V,
    ) -> Result<V::Value, value::Error> {
        self.end(fields)
    }
}
