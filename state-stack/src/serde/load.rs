//! Loads a state as its enum would, but knows a variant by its [`Tag`] too, and checks its shape.

use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde_core::de::value::{BytesDeserializer, StrDeserializer, U64Deserializer};
use serde_core::de::{DeserializeSeed, EnumAccess, Error, IgnoredAny, VariantAccess, Visitor};
use serde_core::{Deserialize, Deserializer};

use crate::serde::described::read::FromDescribed;
use crate::serde::fields::{Counting, Stored};
use crate::serde::tag::{DESCRIBED_FRAME, Tag};

type Names = &'static [&'static str];

/// Gives `None` for a state that no longer exists, if it `salvages` and the format can skip that, and
/// for a frame.
pub(super) struct OneState<M> {
    pub(super) salvages: bool,
    pub(super) machine: PhantomData<M>,
}

impl<'de, M: Deserialize<'de>> DeserializeSeed<'de> for OneState<M> {
    type Value = Option<M>;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<Option<M>, D::Error> {
        let is_skipped = Cell::new(false);
        let skipped = self.salvages.then_some(&is_skipped);
        let outcome = M::deserialize(Reading { inner, expected: Expected::State { skipped } });
        if is_skipped.get() { Ok(None) } else { outcome.map(Some) }
    }
}

struct Reading<'a, D> {
    inner: D,
    expected: Expected<'a>,
}

#[derive(Clone, Copy)]
enum Expected<'a> {
    State {
        skipped: Option<&'a Cell<bool>>,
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
        let Expected::State { skipped } = self.expected else {
            return self.inner.deserialize_enum(name, variants, visitor);
        };
        let choosing =
            Choosing { visitor, variants, skipped, skips_states: self.inner.is_human_readable() };
        // The format must finish the state that is skipped, so it sees no error.
        self.inner.deserialize_enum(name, variants, choosing)?.ok_or_else(|| {
            skipped.inspect(|is_skipped| is_skipped.set(true));
            D::Error::custom("this state no longer exists")
        })
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

/// Reads which variant comes, and hands the rest to the enum's own visitor.
struct Choosing<'a, V> {
    visitor: V,
    variants: Names,
    skipped: Option<&'a Cell<bool>>,
    skips_states: bool,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Choosing<'_, V> {
    type Value = Option<V::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        let Self { visitor, variants, skipped, skips_states } = self;
        if skipped.is_none() || !skips_states {
            return visitor.visit_enum(Unread { access, variants, skipped }).map(Some);
        }
        match access.variant_seed(Identifier { seed: Known(variants), variants })? {
            (Some((Some(name), stored)), access) => {
                visitor.visit_enum(Content { access, name, stored }).map(Some)
            }
            // A state with no fields has nothing to skip, and the format then says so.
            (_, access) => Ok(access.newtype_variant::<IgnoredAny>().ok().and(None)),
        }
    }
}

struct Unread<'a, A> {
    access: A,
    variants: Names,
    skipped: Option<&'a Cell<bool>>,
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Unread<'_, A> {
    type Error = A::Error;
    type Variant = Content<A::Variant, ()>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (found, access) =
            self.access.variant_seed(Identifier { seed, variants: self.variants })?;
        let Some((chosen, stored)) = found else {
            access.newtype_variant_seed(FromDescribed::new(PhantomData::<IgnoredAny>))?;
            self.skipped.inspect(|is_skipped| is_skipped.set(true));
            return Err(A::Error::custom("this call no longer exists"));
        };
        Ok((chosen, Content { access, name: (), stored }))
    }
}

/// Passes a name or an index on to `seed`, and a tag as its name. Gives `None` for a described frame.
struct Identifier<S> {
    seed: S,
    variants: Names,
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
        let mut names = self.variants.iter().copied().filter(|name| tag.is_for(name));
        let name = names.next().unwrap_or("a state that no longer exists");
        if let Some(other) = names.find(|other| *other != name) {
            return Err(E::custom(format_args!(
                "`{name}` and `{other}` are saved alike: rename one"
            )));
        }
        let stored = Stored { name, shape: tag.shape() };
        Ok(Some((self.seed.deserialize(StrDeserializer::new(name))?, Some(stored))))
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

/// Finds a name among these.
pub(super) struct Known(pub(super) Names);

impl<'de> DeserializeSeed<'de> for Known {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for Known {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a state")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|known| *known == name))
    }
}

/// The fields of a variant. With a `name`, that has been read already, and is told again.
struct Content<A, N> {
    access: A,
    name: N,
    /// `None` in version 1, and in formats that store names.
    stored: Option<Stored>,
}

impl<'de, A: VariantAccess<'de>> EnumAccess<'de> for Content<A, &'static str> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), A::Error> {
        Ok((seed.deserialize(StrDeserializer::new(self.name))?, self))
    }
}

impl<'de, A: VariantAccess<'de>, N> VariantAccess<'de> for Content<A, N> {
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
