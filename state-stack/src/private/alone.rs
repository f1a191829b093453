//! Lets a state's struct reuse what serde derived for its variant, by standing between that code and
//! the format: a struct is a variant without the tag.
//!
//! These are macros because a machine may derive serde's traits without this crate's feature `serde`.
//! They take the path of the user's serde.

/// Defines `__Alone(serializer, name)`, which writes a struct variant as a struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_save_alone {
    (@never $($method:ident $(<$any:ident: $bound:path>)? ($($input:ty),*) -> $output:ident;)*) => {$(
        fn $method$(<$any: ?::core::marker::Sized + $bound>)?(
            self,
            $(_: $input),*
        ) -> $crate::__private::Result<Self::$output, Self::Error> {
            $crate::__private::no_struct_variant()
        }
    )*};
    ($($serde:tt)*) => {
        use $($serde)*::ser as __ser;
        use ::core::primitive as __p;

        struct __Alone<__S>(__S, &'static __p::str);
        struct __Fields<__S>(__S);

        impl<__S: __ser::Serializer> __ser::Serializer for __Alone<__S> {
            type Ok = __S::Ok;
            type Error = __S::Error;
            type SerializeStructVariant = __Fields<__S::SerializeStruct>;
            type SerializeSeq = __S::SerializeSeq;
            type SerializeTuple = __S::SerializeTuple;
            type SerializeTupleStruct = __S::SerializeTupleStruct;
            type SerializeTupleVariant = __S::SerializeTupleVariant;
            type SerializeMap = __S::SerializeMap;
            type SerializeStruct = __S::SerializeStruct;

            fn serialize_struct_variant(
                self,
                _: &'static __p::str,
                _: __p::u32,
                _: &'static __p::str,
                __length: __p::usize,
            ) -> $crate::__private::Result<Self::SerializeStructVariant, Self::Error> {
                __S::serialize_struct(self.0, self.1, __length).map(__Fields)
            }

            $crate::__private::save_alone! { @never
                serialize_bool(__p::bool) -> Ok;
                serialize_i8(__p::i8) -> Ok;
                serialize_i16(__p::i16) -> Ok;
                serialize_i32(__p::i32) -> Ok;
                serialize_i64(__p::i64) -> Ok;
                serialize_u8(__p::u8) -> Ok;
                serialize_u16(__p::u16) -> Ok;
                serialize_u32(__p::u32) -> Ok;
                serialize_u64(__p::u64) -> Ok;
                serialize_f32(__p::f32) -> Ok;
                serialize_f64(__p::f64) -> Ok;
                serialize_char(__p::char) -> Ok;
                serialize_str(&__p::str) -> Ok;
                serialize_bytes(&[__p::u8]) -> Ok;
                serialize_none() -> Ok;
                serialize_some<__T: __ser::Serialize>(&__T) -> Ok;
                serialize_unit() -> Ok;
                serialize_unit_struct(&__p::str) -> Ok;
                serialize_unit_variant(&__p::str, __p::u32, &__p::str) -> Ok;
                serialize_newtype_struct<__T: __ser::Serialize>(&__p::str, &__T) -> Ok;
                serialize_newtype_variant<__T: __ser::Serialize>(&__p::str, __p::u32, &__p::str, &__T) -> Ok;
                serialize_seq($crate::__private::Option<__p::usize>) -> SerializeSeq;
                serialize_tuple(__p::usize) -> SerializeTuple;
                serialize_tuple_struct(&__p::str, __p::usize) -> SerializeTupleStruct;
                serialize_tuple_variant(&__p::str, __p::u32, &__p::str, __p::usize) -> SerializeTupleVariant;
                serialize_map($crate::__private::Option<__p::usize>) -> SerializeMap;
                serialize_struct(&__p::str, __p::usize) -> SerializeStruct;
                collect_str<__T: $crate::__private::Display>(&__T) -> Ok;
            }
        }

        impl<__S: __ser::SerializeStruct> __ser::SerializeStructVariant for __Fields<__S> {
            type Ok = __S::Ok;
            type Error = __S::Error;

            fn serialize_field<__T: ?::core::marker::Sized + __ser::Serialize>(
                &mut self,
                __key: &'static __p::str,
                __value: &__T,
            ) -> $crate::__private::Result<(), __S::Error> {
                __S::serialize_field(&mut self.0, __key, __value)
            }

            fn skip_field(&mut self, __key: &'static __p::str) -> $crate::__private::Result<(), __S::Error> {
                __S::skip_field(&mut self.0, __key)
            }

            fn end(self) -> $crate::__private::Result<__S::Ok, __S::Error> {
                __S::end(self.0)
            }
        }
    };
}

/// Defines `__load_alone(deserializer, name, index)`, which reads a struct as the variant at `index`.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_load_alone {
    ($machine:ty; $($serde:tt)*) => {
        use $($serde)*::de as __de;
        use ::core::primitive as __p;

        struct __Alone<__D>(__D, &'static __p::str, __p::u32);

        fn __load_alone<'__de, __S: $crate::State<$machine>, __D: __de::Deserializer<'__de>>(
            __deserializer: __D,
            __name: &'static __p::str,
            __index: __p::u32,
        ) -> $crate::__private::Result<__S, __D::Error> {
            let __variant = __de::value::EnumAccessDeserializer::new(__Alone(__deserializer, __name, __index));
            <$machine as __de::Deserialize>::deserialize(__variant).map($crate::__private::unwrap)
        }

        impl<'__de, __D: __de::Deserializer<'__de>> __de::EnumAccess<'__de> for __Alone<__D> {
            type Error = __D::Error;
            type Variant = Self;

            fn variant_seed<__V: __de::DeserializeSeed<'__de>>(
                self,
                __seed: __V,
            ) -> $crate::__private::Result<(__V::Value, Self), __D::Error> {
                let __tag = __de::IntoDeserializer::<__D::Error>::into_deserializer(self.2);
                $crate::__private::Ok((__V::deserialize(__seed, __tag)?, self))
            }
        }

        impl<'__de, __D: __de::Deserializer<'__de>> __de::VariantAccess<'__de> for __Alone<__D> {
            type Error = __D::Error;

            fn struct_variant<__V: __de::Visitor<'__de>>(
                self,
                __fields: &'static [&'static __p::str],
                __visitor: __V,
            ) -> $crate::__private::Result<__V::Value, __D::Error> {
                __D::deserialize_struct(self.0, self.1, __fields, __visitor)
            }

            fn unit_variant(self) -> $crate::__private::Result<(), __D::Error> {
                $crate::__private::no_struct_variant()
            }

            fn newtype_variant_seed<__V: __de::DeserializeSeed<'__de>>(
                self,
                _: __V,
            ) -> $crate::__private::Result<__V::Value, __D::Error> {
                $crate::__private::no_struct_variant()
            }

            fn tuple_variant<__V: __de::Visitor<'__de>>(
                self,
                _: __p::usize,
                _: __V,
            ) -> $crate::__private::Result<__V::Value, __D::Error> {
                $crate::__private::no_struct_variant()
            }
        }
    };
}

#[cold]
#[doc(hidden)]
pub fn no_struct_variant() -> ! {
    unreachable!("only a variant with named fields stands in for its struct")
}
