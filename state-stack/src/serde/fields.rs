//! Checks that a state has as many fields as it was saved with.

use core::fmt;

use serde_core::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use crate::serde::tag::Shape;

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
