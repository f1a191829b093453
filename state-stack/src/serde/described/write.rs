use core::fmt;

use serde_core::ser::{self, SerializeSeq};
use serde_core::{Serialize, Serializer};

type Name = &'static str;

pub(crate) struct Described<'a, T: ?Sized>(pub(crate) &'a T);

impl<T: Serialize + ?Sized> Serialize for Described<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Writer(to))
    }
}

struct Writer<S>(S);

impl<S: Serializer> Writer<S> {
    fn open(self, kind: u8, length: Option<usize>) -> Result<Writer<S::SerializeSeq>, S::Error> {
        let mut to = self.0.serialize_seq(length.map(|length| length + 1))?;
        to.serialize_element(&kind)?;
        Ok(Writer(to))
    }

    fn one(self, kind: u8, content: &(impl Serialize + ?Sized)) -> Result<S::Ok, S::Error> {
        let mut to = self.open(kind, Some(1))?.0;
        to.serialize_element(content)?;
        to.end()
    }

    /// A variant's fields follow its name in the same sequence.
    fn open_variant(
        self,
        kind: u8,
        name: Name,
        length: usize,
    ) -> Result<Writer<S::SerializeSeq>, S::Error> {
        let mut to = self.open(b'v', Some(length + 2))?;
        to.0.serialize_element(&Described(name))?;
        to.0.serialize_element(&kind)?;
        Ok(to)
    }
}

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(self.0)
    }
}

macro_rules! write_plain {
    ($($method:ident($ty:ty) $kind:literal $stored:ty;)*) => {$(
        fn $method(self, value: $ty) -> Result<S::Ok, S::Error> {
            self.one($kind, &<$stored>::from(value))
        }
    )*};
}

impl<S: Serializer> Serializer for Writer<S> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeSeq = Writer<S::SerializeSeq>;
    type SerializeTuple = Self::SerializeSeq;
    type SerializeTupleStruct = Self::SerializeSeq;
    type SerializeTupleVariant = Self::SerializeSeq;
    type SerializeMap = Self::SerializeSeq;
    type SerializeStruct = Self::SerializeSeq;
    type SerializeStructVariant = Self::SerializeSeq;

    write_plain! {
        serialize_bool(bool) b'b' bool; serialize_char(char) b'c' char; serialize_str(&str) b's' &str;
        serialize_f32(f32) b'f' f32; serialize_f64(f64) b'd' f64;
        serialize_u8(u8) b'u' u64; serialize_u16(u16) b'u' u64; serialize_u32(u32) b'u' u64;
        serialize_u64(u64) b'u' u64; serialize_u128(u128) b'U' u128;
        serialize_i8(i8) b'i' i64; serialize_i16(i16) b'i' i64; serialize_i32(i32) b'i' i64;
        serialize_i64(i64) b'i' i64; serialize_i128(i128) b'I' i128;
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<S::Ok, S::Error> {
        self.one(b'y', &Bytes(value))
    }
    fn serialize_none(self) -> Result<S::Ok, S::Error> {
        self.open(b'n', Some(0))?.0.end()
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.one(b'o', &Described(value))
    }
    fn serialize_unit(self) -> Result<S::Ok, S::Error> {
        self.open(b'e', Some(0))?.0.end()
    }
    fn serialize_unit_struct(self, _: Name) -> Result<S::Ok, S::Error> {
        self.serialize_unit()
    }
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<S::Ok, S::Error> {
        self.serialize_str(variant)
    }
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        value.serialize(self)
    }
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let mut to = self.open(b'm', Some(2))?.0;
        to.serialize_element(&Described(variant))?;
        to.serialize_element(&Described(value))?;
        to.end()
    }
    fn serialize_seq(self, length: Option<usize>) -> Result<Self::SerializeSeq, S::Error> {
        self.open(b'l', length)
    }
    fn serialize_tuple(self, length: usize) -> Result<Self::SerializeSeq, S::Error> {
        self.open(b'l', Some(length))
    }
    fn serialize_tuple_struct(
        self,
        _: Name,
        length: usize,
    ) -> Result<Self::SerializeSeq, S::Error> {
        self.open(b'l', Some(length))
    }
    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Self::SerializeSeq, S::Error> {
        self.open_variant(b'l', variant, length)
    }
    fn serialize_map(self, length: Option<usize>) -> Result<Self::SerializeSeq, S::Error> {
        self.open(b'm', length.map(|length| 2 * length))
    }
    fn serialize_struct(self, _: Name, length: usize) -> Result<Self::SerializeSeq, S::Error> {
        self.open(b'm', Some(2 * length))
    }
    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Self::SerializeSeq, S::Error> {
        self.open_variant(b'm', variant, 2 * length)
    }
    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.one(b's', &format_args!("{value}"))
    }
    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! write_parts {
    ($($whole:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl<S: SerializeSeq> ser::$whole for Writer<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                $(self.0.serialize_element(&Described($key))?;)?
                self.0.serialize_element(&Described(value))
            })*

            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }
        }
    )*};
}

write_parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
