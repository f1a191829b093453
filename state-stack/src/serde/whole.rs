//! Reads a value to its end even if its type refuses it, so that the rest of the file can be read.
//!
//! It is for formats that mark where each list and map ends. They look for that mark only if they see
//! no error, so a seed or a visitor in [`Whole`] gives `None`, and the error is raised again afterwards.

use core::cell::Cell;
use core::fmt;

use serde_core::Deserializer;
use serde_core::de::{
    DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use crate::serde::tag::Names;

/// Stands around a seed, and then around each deserializer, visitor and access that it leads to.
pub(super) struct Whole<'a, T>(pub(super) T, pub(super) Stuck<'a>);

/// Whether the format itself has failed. Nobody knows where it then is in the file.
#[derive(Clone, Copy)]
pub(super) struct Stuck<'a>(pub(super) &'a Cell<bool>);

impl Stuck<'_> {
    fn catch<T, E>(self, outcome: Result<T, E>) -> Result<Option<T>, E> {
        if self.0.get() { outcome.map(Some) } else { Ok(outcome.ok()) }
    }

    fn of_the_format<T, E>(self, outcome: Result<T, E>) -> Result<T, E> {
        outcome.inspect_err(|_| self.0.set(true))
    }

    fn raise<T, E: Error>(self, outcome: Result<Option<T>, E>) -> Result<T, E> {
        self.of_the_format(outcome)?.ok_or_else(misfit)
    }

    /// Skips the parts that are left, and gives the value if there were none.
    fn skip_after<T, E>(
        self,
        value: Result<T, E>,
        mut skip_one: impl FnMut() -> Result<bool, E>,
    ) -> Result<Option<T>, E> {
        let mut value = self.catch(value)?;
        while skip_one()? {
            value = None;
        }
        Ok(value)
    }
}

fn misfit<E: Error>() -> E {
    E::custom("a saved value no longer fits its type")
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Whole<'_, S> {
    type Value = Option<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        self.1.catch(self.0.deserialize(Whole(from, self.1)))
    }
}

macro_rules! methods {
    ($($method:ident($($name:ident: $ty:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $ty,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.1.raise(self.0.$method($($name,)* Whole(visitor, self.1)))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Whole<'_, D> {
    type Error = D::Error;

    /// RON knows serde's buffer for untagged enums by its type, so that must be passed on as it is.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.1.of_the_format(self.0.deserialize_any(visitor))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.1.of_the_format(self.0.deserialize_ignored_any(visitor))
    }

    methods! {
        deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_unit() deserialize_identifier() deserialize_option() deserialize_seq()
        deserialize_map() deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

macro_rules! plain_visits {
    ($($method:ident($($value:ident: $ty:ty)?))*) => {$(
        fn $method<E: Error>(self $(, $value: $ty)?) -> Result<Self::Value, E> {
            Ok(self.0.$method::<E>($($value)?).ok())
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Whole<'_, V> {
    type Value = Option<V::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    plain_visits! {
        visit_none() visit_unit() visit_bool(it: bool) visit_char(it: char)
        visit_i8(it: i8) visit_i16(it: i16) visit_i32(it: i32) visit_i64(it: i64) visit_i128(it: i128)
        visit_u8(it: u8) visit_u16(it: u16) visit_u32(it: u32) visit_u64(it: u64) visit_u128(it: u128)
        visit_f32(it: f32) visit_f64(it: f64) visit_str(it: &str) visit_borrowed_str(it: &'de str)
        visit_bytes(it: &[u8]) visit_borrowed_bytes(it: &'de [u8])
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        self.1.catch(self.0.visit_some(Whole(from, self.1)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        self.1.catch(self.0.visit_newtype_struct(Whole(from, self.1)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, from: A) -> Result<Self::Value, A::Error> {
        let mut parts = Parts { from, stuck: self.1, has_ended: false, has_key: false };
        let value = self.0.visit_seq(&mut parts);
        self.1.skip_after(value, || Ok(parts.next_element::<IgnoredAny>()?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, from: A) -> Result<Self::Value, A::Error> {
        let mut parts = Parts { from, stuck: self.1, has_ended: false, has_key: false };
        let value = self.0.visit_map(&mut parts);
        self.1.skip_after(value, || match parts.has_key {
            true => parts.next_value::<IgnoredAny>().map(|_| true),
            false => Ok(parts.next_key::<IgnoredAny>()?.is_some()),
        })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, from: A) -> Result<Self::Value, A::Error> {
        self.1.catch(self.0.visit_enum(Whole(from, self.1)))
    }
}

struct Parts<'a, A> {
    from: A,
    stuck: Stuck<'a>,
    /// A format may not be asked again once it has told of the end.
    has_ended: bool,
    has_key: bool,
}

impl<A> Parts<'_, A> {
    fn next<T, E: Error>(
        &mut self,
        read: impl FnOnce(&mut A) -> Result<Option<Option<T>>, E>,
    ) -> Result<Option<T>, E> {
        let part =
            if self.has_ended { None } else { self.stuck.of_the_format(read(&mut self.from))? };
        (self.has_key, self.has_ended) = (part.is_some(), part.is_none());
        part.map(|part| part.ok_or_else(misfit)).transpose()
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Parts<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let seed = Whole(seed, self.stuck);
        self.next(|from| from.next_element_seed(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Parts<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let seed = Whole(seed, self.stuck);
        self.next(|from| from.next_key_seed(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.has_key = false;
        self.stuck.raise(self.from.next_value_seed(Whole(seed, self.stuck)))
    }
}

impl<'de, 'a, A: EnumAccess<'de>> EnumAccess<'de> for Whole<'a, A> {
    type Error = A::Error;
    type Variant = Whole<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (variant, fields) = self.1.of_the_format(self.0.variant_seed(Whole(seed, self.1)))?;
        let Some(variant) = variant else {
            // A variant with no fields has nothing to skip, and the format then says so.
            _ = fields.newtype_variant::<IgnoredAny>();
            return Err(misfit());
        };
        Ok((variant, Whole(fields, self.1)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Whole<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.1.of_the_format(self.0.unit_variant())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.1.raise(self.0.newtype_variant_seed(Whole(seed, self.1)))
    }

    methods!(tuple_variant(len: usize) struct_variant(fields: Names));
}
