//! Lets `Self::NAME` in `cancel` be an item of the state, or else of the enum.

/// What a type that lacks the item has in its place. A constant can tell it only by its layout.
#[doc(hidden)]
#[repr(align(2048))]
pub struct NoSuchItem;

#[doc(hidden)]
#[must_use]
pub const fn item_exists<T>(_: fn() -> T) -> bool {
    size_of::<T>() != 0 || align_of::<T>() != align_of::<NoSuchItem>()
}

#[doc(hidden)]
pub trait If<const HOLDS: bool> {}

impl<T> If<true> for T {}

impl NoSuchItem {
    /// As an inherent method, it wins over that of [`OrOnTheEnum`].
    #[inline(always)]
    pub fn or_on_the_enum<T>(self, item: T) -> T {
        item
    }
}

#[doc(hidden)]
pub trait OrOnTheEnum: Sized {
    #[inline(always)]
    fn or_on_the_enum<T>(self, _: T) -> Self {
        self
    }
}

impl<T> OrOnTheEnum for T {}
