use core::fmt;

use serde_core::Deserializer;
use serde_core::de::value::{MapAccessDeserializer, StrDeserializer};
use serde_core::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Past this, a file is refused before it can overflow the call stack.
const MAX_NESTING: u8 = 128;

type Name = &'static str;

/// Reads with `seed` what `Described` wrote.
pub(crate) struct FromDescribed<S> {
    seed: S,
    nesting: u8,
}

impl<S> FromDescribed<S> {
    pub(crate) fn new(seed: S) -> Self {
        Self { seed, nesting: 0 }
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for FromDescribed<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        if self.nesting > MAX_NESTING {
            return Err(D::Error::custom("a variable of a call is nested over 128 deep"));
        }
        from.deserialize_seq(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for FromDescribed<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variable of a call")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, from: A) -> Result<S::Value, A::Error> {
        let mut reader = Reader { from, kind: 0, nesting: self.nesting, has_ended: false };
        reader.kind = reader.plain()?;
        let value = self.seed.deserialize(&mut reader)?;
        match reader.next_element::<IgnoredAny>()? {
            None => Ok(value),
            Some(_) => Err(damaged()),
        }
    }
}

fn damaged<E: Error>() -> E {
    E::custom("a variable of a call does not fit its type")
}

/// The content of one value.
struct Reader<A> {
    from: A,
    kind: u8,
    nesting: u8,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> Reader<A> {
    fn plain<T: serde_core::Deserialize<'de>>(&mut self) -> Result<T, A::Error> {
        self.from.next_element()?.ok_or_else(damaged)
    }

    fn content<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.from.next_element_seed(seed)?.ok_or_else(damaged)
    }
}

/// Seeds that hand the next element to a visitor, each in its way.
macro_rules! seeds {
    ($($name:ident: |$visitor:ident, $from:ident| $read:expr;)*) => {$(
        struct $name<V>(V);

        impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for $name<V> {
            type Value = V::Value;

            fn deserialize<D: Deserializer<'de>>(self, $from: D) -> Result<V::Value, D::Error> {
                let $visitor = self.0;
                $read
            }
        }
    )*};
}

seeds! {
    Text: |visitor, from| from.deserialize_str(visitor);
    Bytes: |visitor, from| from.deserialize_bytes(visitor);
    Present: |visitor, from| visitor.visit_some(from);
}

struct UnitVariant<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for UnitVariant<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_str<E: Error>(self, variant: &str) -> Result<V::Value, E> {
        self.0.visit_enum(StrDeserializer::new(variant))
    }
}

impl<'de, A: SeqAccess<'de>> Deserializer<'de> for &mut Reader<A> {
    type Error = A::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        match self.kind {
            b'b' => visitor.visit_bool(self.plain()?),
            b'c' => visitor.visit_char(self.plain()?),
            b'f' => visitor.visit_f32(self.plain()?),
            b'd' => visitor.visit_f64(self.plain()?),
            b'u' => visitor.visit_u64(self.plain()?),
            b'U' => visitor.visit_u128(self.plain()?),
            b'i' => visitor.visit_i64(self.plain()?),
            b'I' => visitor.visit_i128(self.plain()?),
            b's' => self.content(Text(visitor)),
            b'y' => self.content(Bytes(visitor)),
            b'o' => self.next_element_seed(Present(visitor))?.ok_or_else(damaged),
            b'n' => visitor.visit_none(),
            b'e' => visitor.visit_unit(),
            b'l' => visitor.visit_seq(self),
            b'm' | b'v' => visitor.visit_map(self),
            _ => Err(damaged()),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: Name,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: Name,
        _: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        match self.kind {
            b's' => self.content(Text(UnitVariant(visitor))),
            b'm' | b'v' => visitor.visit_enum(MapAccessDeserializer::new(self)),
            _ => Err(damaged()),
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    serde_core::forward_to_deserialize_any! {
        bool char f32 f64 i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 str string bytes byte_buf option
        unit unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Reader<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        // A format may not be asked again once it has told of the end.
        if self.has_ended {
            return Ok(None);
        }
        let element =
            self.from.next_element_seed(FromDescribed { seed, nesting: self.nesting + 1 })?;
        self.has_ended = element.is_none();
        Ok(element)
    }
}

impl<'de, A: SeqAccess<'de>> MapAccess<'de> for Reader<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        if self.kind != b'v' {
            return self.next_element_seed(seed)?.ok_or_else(damaged);
        }
        self.kind =
            Some(self.plain()?).filter(|kind| matches!(kind, b'l' | b'm')).ok_or_else(damaged)?;
        seed.deserialize(self)
    }
}
