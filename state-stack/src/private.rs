//! What generated code calls. None of it is public API, and any of it may change in any release.

pub use core::clone::Clone;
pub use core::cmp::{Eq, PartialEq};
pub use core::convert::{From, Infallible};
pub use core::default::Default;
pub use core::fmt::{self, Debug, Display, Formatter};
pub use core::marker::PhantomData;
pub use core::ops::{Deref, DerefMut};
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::Ok;

pub type Result<T, E = Infallible> = core::result::Result<T, E>;

#[cfg(feature = "serde")]
pub use serde_core as serde;
pub use state_stack_derive::dispatch;

pub use crate::below::below;
pub use crate::bounds::grant::{
    Initial, Interrupt, Pop, PopTo, Push, Replace, Reset, Return, Within,
};
pub use crate::graph::{Declared, Row};
pub use crate::load::from_states;
pub use crate::machine::{
    Context, Hooks, Itself, KeepTransitionsAndHooksInOneTrait, StateNotMarkedShared, UnitResult,
    clone_argument,
};
pub use crate::next::{Step, step};
pub use crate::results::{Deliver, Forward, ResultOf, Returning};
pub use crate::slots::{Heap, Inline, Single};
pub use crate::stack::{engine, engine_mut, start};
pub use crate::variant::Access::{self, Missing, Mut, Owned, Ref};
pub use crate::variant::{Parts, Variant, wrap};
pub use crate::{__state_stack_serde as serde_impls, __state_stack_without_alloc as without_alloc};

// These two are macros here, not features of the derive crate, because Cargo may build that crate
// once for several copies of this one that have different features.

#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_without_alloc {
    ($($items:tt)*) => {};
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_without_alloc {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_serde {
    ($stack:ty, $machine:ty, [$($params:tt)*], [$($bounds:tt)*]) => {
        impl<$($params)*> $crate::__private::serde::Serialize for $stack
        where
            for<'__a> $machine: $crate::__private::serde::Serialize,
            $($bounds)*
        {
            fn serialize<__S: $crate::__private::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> $crate::__private::Result<__S::Ok, __S::Error> {
                $crate::__private::serde::Serialize::serialize(&self.0, serializer)
            }
        }

        impl<'__de, $($params)*> $crate::__private::serde::Deserialize<'__de> for $stack
        where
            $machine: $crate::__private::serde::Deserialize<'__de>,
            $($bounds)*
        {
            fn deserialize<__D: $crate::__private::serde::Deserializer<'__de>>(
                deserializer: __D,
            ) -> $crate::__private::Result<Self, __D::Error> {
                $crate::__private::serde::Deserialize::deserialize(deserializer).map(Self)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_serde {
    ($($input:tt)*) => {};
}
