//! Learns the names of a state's fields from its enum's `Deserialize`, which lists them with their aliases.

use core::cell::Cell;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::mem::discriminant;
use core::ops::Deref;

use serde_core::de::value::{self, StrDeserializer};
use serde_core::de::{DeserializeSeed, EnumAccess, Error, MapAccess, VariantAccess, Visitor};
use serde_core::{Deserialize, Deserializer};

use crate::serde::tag::{FieldNames, HasFields, Names};

/// A [`HasFields`]. Any one of a field's names will do.
pub(super) fn has_fields<'de, M: Deserialize<'de>>(state: &'static str, bits: u32) -> bool {
    let probe = |key| {
        let found = Found::default();
        _ = M::deserialize(Probe { state: Some(state), key, found: &found });
        found
    };
    let names = probe(None).names.get();
    names.iter().fold(FieldNames::default(), |all, name| all.and(name)).bits() == bits
        || lead_to(bits, FieldNames::default(), names, |name| probe(Some(name)).field.get())
}

/// There are few bits, so even among very many choices of names this soon ends.
fn lead_to(
    bits: u32,
    chosen: FieldNames,
    rest: Names,
    field_of: impl Fn(&'static str) -> u64 + Copy,
) -> bool {
    let Some(field) = rest.first().map(|name| field_of(name)) else { return chosen.bits() == bits };
    let (aliases, rest) = rest.split_at(rest.iter().take_while(|it| field_of(it) == field).count());
    aliases.iter().any(|name| lead_to(bits, chosen.and(name), rest, field_of))
}

/// Its `has_fields()` is that of `M`, or else that of [`Unknown`].
#[doc(hidden)]
pub struct LoaderOf<M>(pub PhantomData<M>);

impl<'de, M: Deserialize<'de>> LoaderOf<M> {
    #[must_use]
    pub fn has_fields(&self) -> HasFields {
        has_fields::<M>
    }
}

impl<M> Deref for LoaderOf<M> {
    type Target = Unknown;

    fn deref(&self) -> &Unknown {
        &Unknown
    }
}

#[doc(hidden)]
pub struct Unknown;

impl Unknown {
    /// Takes the enum to be loaded as it is saved.
    #[must_use]
    pub fn has_fields(&self) -> HasFields {
        |_, _| true
    }
}

#[derive(Default)]
struct Found {
    names: Cell<Names>,
    /// Tells apart the fields to which keys lead.
    field: Cell<u64>,
}

impl Hasher for &Found {
    fn write(&mut self, bytes: &[u8]) {
        self.field.set(
            bytes.iter().fold(self.finish(), |hash, byte| hash.rotate_left(8) ^ u64::from(*byte)),
        );
    }

    fn finish(&self) -> u64 {
        self.field.get()
    }
}

/// Leads the enum's `Deserialize` to a state's fields, offers it the `key`, and fails there.
struct Probe<'a> {
    /// `None` once it has been chosen.
    state: Option<&'static str>,
    key: Option<&'static str>,
    found: &'a Found,
}

fn stop<T>() -> Result<T, value::Error> {
    Err(Error::custom("the probe has ended"))
}

impl<'de> MapAccess<'de> for Probe<'_> {
    type Error = value::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, value::Error> {
        if let Some(key) = self.key {
            discriminant(&seed.deserialize(StrDeserializer::new(key))?).hash(&mut self.found);
        }
        stop()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, _: S) -> Result<S::Value, value::Error> {
        stop()
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, value::Error> {
        stop()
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
        visitor: V,
    ) -> Result<V::Value, value::Error> {
        self.struct_variant(fields, visitor)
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
        let Some(state) = self.state.take() else { return stop() };
        Ok((seed.deserialize(StrDeserializer::new(state))?, self))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = value::Error;

    fn unit_variant(self) -> Result<(), value::Error> {
        stop()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, value::Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, value::Error> {
        stop()
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, value::Error> {
        self.found.names.set(fields);
        if self.key.is_some() { visitor.visit_map(self) } else { stop() }
    }
}
