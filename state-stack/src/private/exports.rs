//! What generated code calls. None of it is public API, and any of it may change in any release.

pub use core::clone::Clone;
pub use core::cmp::{Eq, PartialEq};
pub use core::convert::{From, Infallible};
pub use core::default::Default;
pub use core::fmt::{self, Debug, Display, Formatter};
pub use core::iter::IntoIterator;
pub use core::marker::{PhantomData, Sized};
pub use core::ops::{Deref, DerefMut, Fn};
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::Ok;

pub type Result<T, E = Infallible> = core::result::Result<T, E>;

#[cfg(feature = "serde")]
pub use serde_core as serde;
pub use state_stack_derive::{KeepSerdeAttributes, calls, dispatch, state_machine};

pub use crate::asynchronous::{apply_async, try_apply_async};
pub use crate::below::below;
pub use crate::engine::apply::{apply, apply_bubbled, try_apply, try_apply_bubbled};
pub use crate::engine::deliver::start;
pub use crate::engine::visit::*;
pub use crate::frames::{AnyFrame, HeapFrames, InlineFrames, hash_variant};
pub use crate::graph::data::{Declared, graph};
pub use crate::machine::Access::{self, Missing, Mut, Owned, Ref};
pub use crate::machine::{Extras, Parked, Parts, StackOf, StateNotMarkedShared};
pub use crate::nested::{Guards, Inner, NoGuards, Owner, assume_nested, visit_nested};
pub use crate::next::{answer, step, try_answer};
pub use crate::presence::Presence;
pub use crate::private::calls::*;
pub use crate::private::futures::{DeliverAsync, Futures, Keys};
pub use crate::private::hooks::{Context, Hook, Hooks, KeepTransitionsAndHooksInOneTrait};
pub use crate::private::kept::{Onward, Part, Through, ToConstant, Until, count, primitive};
pub use crate::private::messages::{UnitResult, clone_argument};
pub use crate::private::options;
pub use crate::private::results::{Deliver, Itself, Return, Returning, unexpected_result};
#[cfg(feature = "serde")]
pub use crate::serde::{
    frames::{LoadFrame, SaveFrame, identity, variable},
    names::LoaderOf,
    stack::save,
};
pub use crate::slots::{Beneath, Heap, Inline, Single};
pub use crate::stamps::{HeapStamps, InlineStamps};
pub use crate::step::Step;
pub use crate::variant::{boxed, fieldless, wrap};
pub use crate::{
    __state_stack_frame_impls as frame_impls, __state_stack_frame_serde as frame_serde,
};
pub use crate::{
    __state_stack_frame_visit as frame_visit, __state_stack_stamp_members as stamp_members,
};
pub use crate::{__state_stack_serde as serde_impls, __state_stack_without_alloc as without_alloc};
pub use crate::{
    Below, CanPop, CanPopTo, CanPush, CanPushPath, CanReplace, CanReplacePath, CanReset,
    CanResetPath, FromAbove, Graph, Handle, HasOutput, Initial, Interrupt, IntoIter, InvalidStack,
    Machine, NestedVisitor, Next, Stack, State, Status, Transition, TransitionKind, Within,
    from_states,
};

pub use crate::__state_stack_next as next_unless_the_machine_is_async;

/// What `on_return` returns. rustc gives this macro's name to whoever writes an `async fn` there.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_next {
    ($machine:ty) => { $crate::Next<Self, $machine> };
    ($machine:ty, $error:ty) => { ::core::result::Result<$crate::Next<Self, $machine>, $error> };
}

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
    (@save $stack:ty, $machine:ty, [$($params:tt)*], [$($bounds:tt)*] $(, $frame:ty)?) => {
        impl<$($params)*> $crate::__private::serde::Serialize for $stack
        where
            for<'__a> $machine: $crate::__private::serde::Serialize,
            $(for<'__a> $frame: $crate::__private::SaveFrame,)?
            $($bounds)*
        {
            fn serialize<__S: $crate::__private::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> $crate::__private::Result<__S::Ok, __S::Error> {
                let loader = $crate::__private::LoaderOf::<$machine>($crate::__private::PhantomData);
                $crate::__private::save(&self.0.0, serializer, loader.has_fields())
            }
        }
    };
    (@load $stack:ty, $machine:ty, [$($params:tt)*], [$($bounds:tt)*] $(, $frame:ty)?) => {
        impl<'__de, $($params)*> $crate::__private::serde::Deserialize<'__de> for $stack
        where
            $machine: $crate::__private::serde::Deserialize<'__de>,
            $($frame: $crate::__private::LoadFrame<'__de>,)?
            $($bounds)*
        {
            fn deserialize<__D: $crate::__private::serde::Deserializer<'__de>>(
                deserializer: __D,
            ) -> $crate::__private::Result<Self, __D::Error> {
                let stack = $crate::__private::serde::Deserialize::deserialize(deserializer);
                stack.map($crate::Handle).map(Self)
            }
        }
    };
    ($($input:tt)*) => {
        $crate::__private::serde_impls!(@save $($input)*);
        $crate::__private::serde_impls!(@load $($input)*);
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_serde {
    ($($input:tt)*) => {};
}
