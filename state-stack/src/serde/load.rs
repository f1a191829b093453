//! Loads a state as its enum would, but knows a variant by its [`Tag`] too, and checks its shape.

use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde_core::de::value::{BytesDeserializer, StrDeserializer, U64Deserializer};
use serde_core::de::{DeserializeSeed, EnumAccess, Error, VariantAccess, Visitor};
use serde_core::{Deserialize, Deserializer};

use crate::serde::described::read::skip_described;
use crate::serde::fields::{Counting, Stored};
use crate::serde::names::has_fields;
use crate::serde::tag::{DESCRIBED_FRAME, HasFields, Names, Tag};

/// If it `salvages`, gives `None` for a described frame.
pub(super) struct OneState<M> {
    pub(super) salvages: bool,
    pub(super) machine: PhantomData<M>,
}

impl<'de, M: Deserialize<'de>> DeserializeSeed<'de> for OneState<M> {
    type Value = Option<M>;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<Option<M>, D::Error> {
        let is_frame = Cell::new(false);
        let expected = Expected::State { is_frame: &is_frame, has_fields: has_fields::<M> };
        let outcome = M::deserialize(Reading { inner, expected });
        if self.salvages && is_frame.get() { Ok(None) } else { outcome.map(Some) }
    }
}

struct Reading<'a, D> {
    inner: D,
    expected: Expected<'a>,
}

#[derive(Clone, Copy)]
enum Expected<'a> {
    State {
        is_frame: &'a Cell<bool>,
        has_fields: HasFields,
    },
    /// What a variant wraps.
    Wrapped(Stored),
}

impl Expected<'_> {
    fn wraps<E: Error>(self, fields: usize) -> Result<(), E> {
        if let Self::Wrapped(stored) = self { stored.wraps(fields) } else { Ok(()) }
    }
}

macro_rules! forward {
    ($($method:ident($($name:ident: $ty:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $ty,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($name,)* visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Reading<'_, D> {
    type Error = D::Error;

    forward! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_identifier() deserialize_ignored_any() deserialize_tuple(len: usize)
        deserialize_newtype_struct(name: &'static str)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.expected.wraps(0)?;
        self.inner.deserialize_unit_struct(name, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.expected.wraps(len)?;
        self.inner.deserialize_tuple_struct(name, len, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        match self.expected {
            Expected::Wrapped(stored) => {
                let counting = Counting { visitor, stored, is_wrapped: true };
                self.inner.deserialize_struct(name, fields, counting)
            }
            _ => self.inner.deserialize_struct(name, fields, visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        match self.expected {
            Expected::State { is_frame, has_fields } => {
                let states = States { names: variants, has_fields };
                self.inner.deserialize_enum(
                    name,
                    variants,
                    Choosing { inner: visitor, states, is_frame },
                )
            }
            Expected::Wrapped(_) => self.inner.deserialize_enum(name, variants, visitor),
        }
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

/// The enum's states, as its `Deserialize` knows them.
#[derive(Clone, Copy)]
struct States {
    names: Names,
    has_fields: HasFields,
}

impl States {
    fn find<E: Error>(self, tag: Tag) -> Result<Stored, E> {
        let stored = |name| Stored { name, shape: tag.shape() };
        let mut likely = self.names.iter().copied().filter(|name| tag.may_be_for(name));
        let mut found = likely.clone().filter(|name| tag.is_for(name, self.has_fields));
        let Some(name) = found.next() else {
            let gone = Ok(stored("a state that no longer exists"));
            return likely.next().map_or(gone, |name| Err(stored(name).mismatch()));
        };
        match found.find(|other| *other != name) {
            Some(other) => {
                Err(E::custom(format_args!("`{name}` and `{other}` are saved alike: rename one")))
            }
            None => Ok(stored(name)),
        }
    }
}

/// Around the enum's visitor, and then around the format's access: reads which variant comes.
struct Choosing<'a, T> {
    inner: T,
    states: States,
    is_frame: &'a Cell<bool>,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Choosing<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        let Self { inner: visitor, states, is_frame } = self;
        visitor.visit_enum(Choosing { inner: access, states, is_frame })
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Choosing<'_, A> {
    type Error = A::Error;
    type Variant = Content<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (found, access) = self.inner.variant_seed(Identifier { seed, states: self.states })?;
        let Some((chosen, stored)) = found else {
            skip_described(access)?;
            self.is_frame.set(true);
            return Err(A::Error::custom("this call no longer exists"));
        };
        Ok((chosen, Content { access, stored }))
    }
}

/// Passes a name or an index on to `seed`, and a tag as its name. Gives `None` for a described frame.
struct Identifier<S> {
    seed: S,
    states: States,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Identifier<S> {
    type Value = Option<(S::Value, Option<Stored>)>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Identifier<S> {
    type Value = Option<(S::Value, Option<Stored>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("variant identifier")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        if number == u64::from(DESCRIBED_FRAME.0) {
            return Ok(None);
        }
        let Some(tag) = Tag::read(number) else {
            return Ok(Some((self.seed.deserialize(U64Deserializer::new(number))?, None)));
        };
        let stored = self.states.find(tag)?;
        Ok(Some((self.seed.deserialize(StrDeserializer::new(stored.name))?, Some(stored))))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        if name == DESCRIBED_FRAME.1 {
            return Ok(None);
        }
        Ok(Some((self.seed.deserialize(StrDeserializer::new(name))?, None)))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(Some((self.seed.deserialize(BytesDeserializer::new(name))?, None)))
    }
}

/// The fields of a variant.
struct Content<A> {
    access: A,
    /// `None` in version 1, and in formats that store names.
    stored: Option<Stored>,
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Content<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.stored.map_or(Ok(()), |stored| stored.has(0))?;
        self.access.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        match self.stored {
            Some(stored) => {
                if !stored.shape.is_wrapped() {
                    stored.has(1)?;
                }
                self.access.newtype_variant_seed(Wrapped { seed, stored })
            }
            None => self.access.newtype_variant_seed(seed),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.stored.map_or(Ok(()), |stored| stored.has(len))?;
        self.access.tuple_variant(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        match self.stored {
            Some(stored) => {
                self.access.struct_variant(fields, Counting { visitor, stored, is_wrapped: false })
            }
            None => self.access.struct_variant(fields, visitor),
        }
    }
}

struct Wrapped<S> {
    seed: S,
    stored: Stored,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Wrapped<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.seed.deserialize(Reading { inner, expected: Expected::Wrapped(self.stored) })
    }
}
