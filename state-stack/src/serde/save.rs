//! Saves a state as its enum would, but with a [`Tag`] in place of the variant's index.

use core::fmt;

use serde_core::ser::{self, Impossible};
use serde_core::{Serialize, Serializer};

use crate::serde::tag::{FieldNames, HasFields, Shape, Tag};

pub(super) struct Tagged<'a, M> {
    pub(super) state: &'a M,
    pub(super) has_fields: HasFields,
}

impl<M: Serialize> Serialize for Tagged<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(Tagging { inner: serializer, tagged: self })
    }
}

/// Calls `$each` with the methods of a `Serializer` for values that have no fields.
macro_rules! other_methods {
    ($each:ident) => {
        $each! {
            serialize_bool(value: bool) -> Ok; serialize_char(value: char) -> Ok;
            serialize_i8(value: i8) -> Ok; serialize_i16(value: i16) -> Ok;
            serialize_i32(value: i32) -> Ok; serialize_i64(value: i64) -> Ok;
            serialize_u8(value: u8) -> Ok; serialize_u16(value: u16) -> Ok;
            serialize_u32(value: u32) -> Ok; serialize_u64(value: u64) -> Ok;
            serialize_i128(value: i128) -> Ok; serialize_u128(value: u128) -> Ok;
            serialize_f32(value: f32) -> Ok; serialize_f64(value: f64) -> Ok;
            serialize_str(value: &str) -> Ok; serialize_bytes(value: &[u8]) -> Ok;
            serialize_none() -> Ok;
            serialize_some<Serialize>(value: &T) -> Ok; collect_str<fmt::Display>(value: &T) -> Ok;
            serialize_seq(len: Option<usize>) -> SerializeSeq;
            serialize_map(len: Option<usize>) -> SerializeMap;
        }
    };
}

macro_rules! forward {
    ($($method:ident $(<$bound:path>)? ($($name:ident: $ty:ty),*) -> $output:ident;)*) => {$(
        fn $method $(<T: ?Sized + $bound>)? (self, $($name: $ty),*) -> Result<Self::$output, S::Error> {
            self.inner.$method($($name),*)
        }
    )*};
}

macro_rules! no_struct {
    ($($method:ident $(<$bound:path>)? ($($name:ident: $ty:ty),*) -> $output:ident;)*) => {$(
        fn $method $(<T: ?Sized + $bound>)? (self, $(_: $ty),*) -> Result<Self::$output, Found> {
            Err(Found::default())
        }
    )*};
}

type Name = &'static str;

struct Tagging<'a, S, M> {
    inner: S,
    tagged: &'a Tagged<'a, M>,
}

impl<S: Serializer, M> Tagging<'_, S, M> {
    fn probe(&self, variant: Name, value: &(impl Serialize + ?Sized), is_state: bool) -> Tag {
        let probe = Probe { is_state, is_human_readable: self.inner.is_human_readable() };
        let Found(shape, names) = value.serialize(probe).err().unwrap_or_default();
        // A type that is loaded under other names than it is saved with must still load.
        let will_be_known = names.bits() != 0 && (self.tagged.has_fields)(variant, names.bits());
        Tag::new(variant, shape, if will_be_known { names } else { FieldNames::default() })
    }
}

fn with_no_names(variant: Name, fields: usize) -> Tag {
    Tag::new(variant, Shape::of_variant(fields), FieldNames::default())
}

impl<S: Serializer, M: Serialize> Serializer for Tagging<'_, S, M> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeSeq = S::SerializeSeq;
    type SerializeTuple = S::SerializeTuple;
    type SerializeTupleStruct = S::SerializeTupleStruct;
    type SerializeTupleVariant = S::SerializeTupleVariant;
    type SerializeMap = S::SerializeMap;
    type SerializeStruct = S::SerializeStruct;
    type SerializeStructVariant = S::SerializeStructVariant;

    other_methods!(forward);
    forward! {
        serialize_unit() -> Ok; serialize_unit_struct(name: Name) -> Ok;
        serialize_newtype_struct<Serialize>(name: Name, value: &T) -> Ok;
        serialize_tuple(len: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct;
        serialize_struct(name: Name, len: usize) -> SerializeStruct;
    }

    fn serialize_unit_variant(self, name: Name, _: u32, variant: Name) -> Result<S::Ok, S::Error> {
        self.inner.serialize_unit_variant(name, with_no_names(variant, 0).0, variant)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let tag = self.probe(variant, value, false);
        self.inner.serialize_newtype_variant(name, tag.0, variant, value)
    }

    fn serialize_tuple_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        len: usize,
    ) -> Result<Self::SerializeTupleVariant, S::Error> {
        self.inner.serialize_tuple_variant(name, with_no_names(variant, len).0, variant, len)
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        len: usize,
    ) -> Result<Self::SerializeStructVariant, S::Error> {
        let tag = self.probe(variant, self.tagged.state, true);
        self.inner.serialize_struct_variant(name, tag.0, variant, len)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

/// Finds the fields of a state, or of what that wraps. It looks at no value, and its error is the answer.
struct Probe {
    is_state: bool,
    is_human_readable: bool,
}

struct Found(Shape, FieldNames);

/// One value, which is no struct.
impl Default for Found {
    fn default() -> Self {
        Self::from(Shape::of_variant(1))
    }
}

impl From<Shape> for Found {
    fn from(shape: Shape) -> Self {
        Self(shape, FieldNames::default())
    }
}

macro_rules! gathers_names {
    ($($fields:ident)*) => {$(
        impl ser::$fields for Found {
            type Ok = ();
            type Error = Self;

            fn serialize_field<T: ?Sized + Serialize>(&mut self, name: Name, _: &T) -> Result<(), Self> {
                self.1 = self.1.and(name);
                Ok(())
            }

            fn end(self) -> Result<(), Self> {
                Err(self)
            }
        }
    )*};
}

gathers_names!(SerializeStruct SerializeStructVariant);

impl Serializer for Probe {
    type Ok = ();
    type Error = Found;
    type SerializeSeq = Impossible<(), Found>;
    type SerializeTuple = Impossible<(), Found>;
    type SerializeTupleStruct = Impossible<(), Found>;
    type SerializeTupleVariant = Impossible<(), Found>;
    type SerializeMap = Impossible<(), Found>;
    type SerializeStruct = Found;
    type SerializeStructVariant = Found;

    other_methods!(no_struct);
    no_struct! {
        serialize_unit_variant(name: Name, index: u32, variant: Name) -> Ok;
        serialize_newtype_variant<Serialize>(name: Name, index: u32, variant: Name, value: &T) -> Ok;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeTupleVariant;
    }

    fn serialize_unit(self) -> Result<(), Found> {
        Err(Shape::of_wrapped_struct(0).into())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Found> {
        self.serialize_unit()
    }

    /// With `try_from`, it may well be loaded as what it holds.
    fn serialize_newtype_struct<T: ?Sized + Serialize>(
        self,
        _: Name,
        value: &T,
    ) -> Result<(), Found> {
        value.serialize(self)
    }

    fn serialize_tuple(self, len: usize) -> Result<Self::SerializeTuple, Found> {
        Err(Shape::of_wrapped_struct(len).into())
    }

    fn serialize_tuple_struct(
        self,
        _: Name,
        len: usize,
    ) -> Result<Self::SerializeTupleStruct, Found> {
        self.serialize_tuple(len)
    }

    fn serialize_struct(self, _: Name, len: usize) -> Result<Self::SerializeStruct, Found> {
        Ok(Shape::of_wrapped_struct(len).into())
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        _: Name,
        len: usize,
    ) -> Result<Found, Found> {
        if self.is_state { Ok(Shape::of_variant(len).into()) } else { Err(Found::default()) }
    }

    fn is_human_readable(&self) -> bool {
        self.is_human_readable
    }
}

impl ser::Error for Found {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::default()
    }
}

impl core::error::Error for Found {}

impl fmt::Debug for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the shape of a state has been found")
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
