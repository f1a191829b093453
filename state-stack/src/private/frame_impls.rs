//! The traits of an enum of frames, each of which holds only if the kept types have it too.

/// Takes the generic parameters, the enum, its bounds, the types of its fields, and each variant with
/// two names for each field.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_frame_impls {
    (
        [$($params:tt)*] $frame:ty, [$($bounds:tt)*] [$($kept:ty),*]
        $($variant:ident($($own:ident $other:ident),*))*
    ) => {
        #[automatically_derived]
        impl<$($params)*> $crate::__private::Clone for $frame
        where $(for<'__a> $kept: $crate::__private::Clone,)* $($bounds)*
        {
            fn clone(&self) -> Self {
                match self {
                    $(Self::$variant($($own),*) => Self::$variant($($crate::__private::Clone::clone($own)),*),)*
                    _ => $crate::__private::never(),
                }
            }
        }

        #[automatically_derived]
        impl<$($params)*> $crate::__private::PartialEq for $frame
        where $(for<'__a> $kept: $crate::__private::PartialEq,)* $($bounds)*
        {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$variant($($own),*), Self::$variant($($other),*)) => true $(&& $own == $other)*,)*
                    _ => false,
                }
            }
        }

        #[automatically_derived]
        impl<$($params)*> $crate::__private::Eq for $frame
        where $(for<'__a> $kept: $crate::__private::Eq,)* $($bounds)*
        {}

        #[automatically_derived]
        impl<$($params)*> ::core::hash::Hash for $frame
        where $(for<'__a> $kept: ::core::hash::Hash,)* $($bounds)*
        {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                ::core::hash::Hash::hash(&::core::mem::discriminant(self), hasher);
                match self {
                    $(Self::$variant($($own),*) => { $(::core::hash::Hash::hash($own, hasher);)* })*
                    _ => {}
                }
            }
        }
    };
}

/// Saving and loading. For a state's frame each variant comes with its identity and the position of
/// the state that it calls. For the machine's it comes with its state's position and frame.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_frame_serde {
    (
        [$($params:tt)*] $frame:ty, [$($bounds:tt)*] [$($kept:ty),*]
        $($identity:literal $callee:literal $variant:ident($($field:ident),*))*
    ) => {
        impl<$($params)*> $crate::__private::SaveFrame for $frame
        where $(for<'__a> $kept: $crate::__private::serde::Serialize,)* $($bounds)*
        {
            fn save<__S: $crate::__private::serde::Serializer>(&self, to: __S) -> $crate::__private::Result<__S::Ok, __S::Error> {
                use $crate::__private::serde::ser::SerializeSeq;
                match self {
                    $(Self::$variant($($field),*) => {
                        let length = [$identity $(, ::core::stringify!($field))*].len();
                        let mut to = to.serialize_seq($crate::__private::Some(length))?;
                        to.serialize_element($identity)?;
                        $(to.serialize_element($field)?;)*
                        to.end()
                    })*
                    _ => $crate::__private::never(),
                }
            }
        }

        impl<'__de, $($params)*> $crate::__private::LoadFrame<'__de> for $frame
        where $($kept: $crate::__private::serde::Deserialize<'__de>,)* $($bounds)*
        {
            fn load<__A: $crate::__private::serde::de::SeqAccess<'__de>>(
                _caller: usize,
                from: &mut __A,
            ) -> $crate::__private::Result<$crate::__private::Option<(usize, Self)>, __A::Error> {
                match $crate::__private::identity(from, &[$($identity),*])? {
                    $($crate::__private::Some($identity) => {
                        $(let $field = $crate::__private::variable(from)?;)*
                        $crate::__private::Ok($crate::__private::Some(($callee, Self::$variant($($field),*))))
                    })*
                    _ => $crate::__private::Ok($crate::__private::None),
                }
            }
        }
    };
    (
        @machine [$($params:tt)*] $frame:ty, [$($bounds:tt)*] $($caller:literal $variant:ident($inner:ty))*
    ) => {
        impl<$($params)*> $crate::__private::SaveFrame for $frame
        where $(for<'__a> $inner: $crate::__private::SaveFrame,)* $($bounds)*
        {
            fn save<__S: $crate::__private::serde::Serializer>(&self, to: __S) -> $crate::__private::Result<__S::Ok, __S::Error> {
                match self { $(Self::$variant(frame) => $crate::__private::SaveFrame::save(frame, to),)* }
            }
        }

        impl<'__de, $($params)*> $crate::__private::LoadFrame<'__de> for $frame
        where $($inner: $crate::__private::LoadFrame<'__de>,)* $($bounds)*
        {
            fn load<__A: $crate::__private::serde::de::SeqAccess<'__de>>(
                caller: usize,
                from: &mut __A,
            ) -> $crate::__private::Result<$crate::__private::Option<(usize, Self)>, __A::Error> {
                $crate::__private::Ok(match caller {
                    $($caller => <$inner as $crate::__private::LoadFrame>::load(caller, from)?.map(|it| (it.0, Self::$variant(it.1))),)*
                    _ => $crate::__private::None,
                })
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_frame_serde {
    ($($input:tt)*) => {};
}

/// Shows a host the user's variables. For a state's frame each comes with its position and its type.
#[cfg(feature = "__host")]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_frame_visit {
    (
        [$($params:tt)*] $frame:ty, [$($bounds:tt)*] $($variant:ident $position:tt $kept:ty;)*
    ) => {
        impl<$($params)* __V> $crate::__host::Keeps<__V> for $frame
        where $(__V: $crate::__host::Visits<$kept>,)* $($bounds)*
        {
            fn visit_kept(&mut self, _visitor: &mut __V) {
                $(if let Self::$variant { $position: variable, .. } = self {
                    $crate::__host::Visits::<$kept>::visit(_visitor, variable);
                })*
            }
        }
    };
    (
        @machine [$($params:tt)*] $frame:ty, [$($bounds:tt)*] $($caller:literal $variant:ident($inner:ty))*
    ) => {
        impl<$($params)* __V> $crate::__host::Keeps<__V> for $frame
        where $($inner: $crate::__host::Keeps<__V>,)* $($bounds)*
        {
            fn visit_kept(&mut self, visitor: &mut __V) {
                match self { $(Self::$variant(frame) => $crate::__host::Keeps::visit_kept(frame, visitor),)* }
            }
        }
    };
}

#[cfg(not(feature = "__host"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_frame_visit {
    ($($input:tt)*) => {};
}
