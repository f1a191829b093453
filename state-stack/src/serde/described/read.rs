use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde_core::Deserializer;
use serde_core::de::value::{MapAccessDeserializer, StrDeserializer};
use serde_core::de::{
    DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor,
};

/// Past this, a file is refused before it can overflow the call stack.
const MAX_NESTING: u8 = 128;

type Name = &'static str;

/// Reads with `seed` what `Described` wrote. It reads all of a value that does not fit, so the rest of
/// the file can be read after an error, unless that `is_damaged`.
pub(crate) struct FromDescribed<'a, S> {
    seed: S,
    nesting: u8,
    is_damaged: &'a Cell<bool>,
}

impl<'a, S> FromDescribed<'a, S> {
    pub(crate) fn new(seed: S, is_damaged: &'a Cell<bool>) -> Self {
        Self { seed, nesting: 0, is_damaged }
    }
}

pub(crate) fn skip_described<'de, A: VariantAccess<'de>>(from: A) -> Result<IgnoredAny, A::Error> {
    from.newtype_variant_seed(FromDescribed::new(PhantomData, &Cell::new(false)))
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for FromDescribed<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        // Until the value has been read to its end, any error leaves the file unreadable.
        self.is_damaged.set(true);
        if self.nesting > MAX_NESTING {
            return Err(D::Error::custom("a variable of a call is nested over 128 deep"));
        }
        from.deserialize_seq(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for FromDescribed<'_, S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variable of a call")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<S::Value, A::Error> {
        let (Self { seed, nesting, is_damaged }, kind) =
            (self, from.next_element()?.ok_or_else(damaged)?);
        is_damaged.set(false);
        let mut reader =
            Reader { from, kind, nesting, is_damaged, has_begun: false, has_ended: false };
        let value = seed.deserialize(&mut reader);
        if is_damaged.get() {
            return value.and_then(|_| Err(damaged()));
        }
        let had_more =
            reader.skip_the_rest(value.is_err()).inspect_err(|_| is_damaged.set(true))?;
        value.and_then(|value| if had_more { Err(damaged()) } else { Ok(value) })
    }
}

fn damaged<E: Error>() -> E {
    E::custom("a variable of a call does not fit its type")
}

/// The content of one value.
struct Reader<'a, A> {
    from: A,
    kind: u8,
    nesting: u8,
    is_damaged: &'a Cell<bool>,
    has_begun: bool,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> Reader<'_, A> {
    fn plain<T: serde_core::Deserialize<'de>>(&mut self) -> Result<T, A::Error> {
        self.content(PhantomData).inspect_err(|_| self.is_damaged.set(true))
    }

    fn content<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.has_begun = true;
        self.from.next_element_seed(seed)?.ok_or_else(damaged)
    }

    /// Tells whether there was any.
    fn skip_the_rest(&mut self, has_failed: bool) -> Result<bool, A::Error> {
        if has_failed && !self.has_begun {
            self.deserialize_any(IgnoredAny)?;
        } else if has_failed && self.kind == b'v' {
            self.next_value::<IgnoredAny>()?;
        }
        let mut had_more = false;
        while self.next_element::<IgnoredAny>()?.is_some() {
            had_more = true;
        }
        Ok(had_more)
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

impl<'de, A: SeqAccess<'de>> Deserializer<'de> for &mut Reader<'_, A> {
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

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Reader<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        // A format may not be asked again once it has told of the end.
        if self.has_ended {
            return Ok(None);
        }
        let (nesting, is_damaged) = (self.nesting + 1, self.is_damaged);
        self.has_begun = true;
        let element = self.from.next_element_seed(FromDescribed { seed, nesting, is_damaged })?;
        self.has_ended = element.is_none();
        Ok(element)
    }
}

impl<'de, A: SeqAccess<'de>> MapAccess<'de> for Reader<'_, A> {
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
