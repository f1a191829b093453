//! Tells a state of an inner stack from another of its kind that has taken its place.
//!
//! The Bevy plugin looks at such a stack only now and then. Without its feature, this is empty.

use core::marker::PhantomData;

use crate::frames::Room;

/// For each state, a number that no other has.
#[derive(Clone)]
pub struct Stamps<R>(#[cfg(feature = "__host")] R, PhantomData<R>);

pub type InlineStamps<const N: usize> = Stamps<[Option<u32>; N]>;

#[cfg(feature = "alloc")]
pub type HeapStamps = Stamps<alloc::vec::Vec<Option<u32>>>;

/// Keeps the error about the missing feature from causing others.
#[cfg(not(feature = "alloc"))]
pub type HeapStamps = InlineStamps<1>;

impl<R: Room> Default for Stamps<R> {
    #[inline]
    fn default() -> Self {
        Self(
            #[cfg(feature = "__host")]
            R::new(),
            PhantomData,
        )
    }
}

#[cfg(feature = "__host")]
impl<R: Room<Frame = u32>> Stamps<R> {
    pub fn all(&self) -> &[Option<u32>] {
        self.0.all()
    }

    pub fn first(&mut self, count: usize) -> &mut [Option<u32>] {
        self.0.grow_to(count);
        &mut self.0.all_mut()[..count]
    }
}

#[cfg(feature = "__host")]
pub(crate) fn new_stamp() -> u32 {
    static LAST: core::sync::atomic::AtomicU32 = core::sync::atomic::AtomicU32::new(0);
    LAST.fetch_add(1, core::sync::atomic::Ordering::Relaxed)
}

/// The members of `Extras` for a field `stamps`.
#[cfg(feature = "__host")]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_stamp_members {
    () => {
        fn stamps(&self) -> &[$crate::__private::Option<u32>] {
            self.stamps.all()
        }
        fn stamps_mut(&mut self, count: usize) -> &mut [$crate::__private::Option<u32>] {
            self.stamps.first(count)
        }
    };
}

#[cfg(not(feature = "__host"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __state_stack_stamp_members {
    () => {};
}
