//! The types of the variables that a call keeps, where the user has not spelled them.

use core::hash::{Hash, Hasher};
use core::mem;
use core::ops::{Range, RangeFrom, RangeInclusive};

/// What a pattern binds at this index: in a tuple, in `Some` or `Ok` (0), or in `Err` (1).
#[diagnostic::on_unimplemented(
    message = "a call keeps a variable that is bound from a `{Self}`, and its type cannot be told from that",
    label = "this needs a type",
    note = "bind it again before the call, as in `let name: Type = name;`"
)]
pub trait HasPart<const INDEX: usize> {
    type Part;
}

pub type Part<T, const INDEX: usize> = <T as HasPart<INDEX>>::Part;

macro_rules! parts {
    ($params:tt $whole:ty: $($index:literal $part:ident)*) => { $(parts!(@one $params $whole, $index $part);)* };
    (@one [$($param:ident)*] $whole:ty, $index:literal $part:ident) => {
        impl<$($param),*> HasPart<$index> for $whole {
            type Part = $part;
        }
    };
}

parts!([T] Option<T>: 0 T);
parts!([T E] Result<T, E>: 0 T 1 E);
parts!([A] (A,): 0 A);
parts!([A B] (A, B): 0 A 1 B);
parts!([A B C] (A, B, C): 0 A 1 B 2 C);
parts!([A B C D] (A, B, C, D): 0 A 1 B 2 C 3 D);
parts!([A B C D E] (A, B, C, D, E): 0 A 1 B 2 C 3 D 4 E);
parts!([A B C D E F] (A, B, C, D, E, F): 0 A 1 B 2 C 3 D 4 E 5 F);

/// What is left of the range of a `for`. It is `None` in the end, since serde does not store whether
/// an inclusive range has given its last value.
pub type Counting<R> = Option<R>;

#[inline]
pub fn count<R: Iterator>(rest: &mut Counting<R>) -> Option<R::Item> {
    let range = rest.as_mut()?;
    let next = range.next();
    if range.size_hint().1 == Some(0) {
        *rest = None;
    }
    next
}

pub type Until<T> = Counting<Range<T>>;
pub type Through<T> = Counting<RangeInclusive<T>>;
pub type Onward<T> = Counting<RangeFrom<T>>;

/// The same for a range that ends at a constant, which a later build may have changed. So one that
/// has been loaded takes today's end.
#[derive(Clone)]
pub struct ToConstant<C> {
    pub(crate) rest: C,
    pub(crate) is_loaded: bool,
}

impl<R: HasEnd> ToConstant<Counting<R>> {
    #[inline]
    pub fn new(range: R) -> Self {
        Self { rest: Some(range), is_loaded: false }
    }

    #[inline]
    pub fn count(&mut self, end: impl FnOnce() -> R::Item) -> Option<R::Item> {
        if mem::take(&mut self.is_loaded) {
            self.rest = self.rest.take().map(|rest| rest.ending_at(end()));
        }
        count(&mut self.rest)
    }
}

impl<C: PartialEq> PartialEq for ToConstant<C> {
    fn eq(&self, other: &Self) -> bool {
        self.rest == other.rest
    }
}

impl<C: Eq> Eq for ToConstant<C> {}

impl<C: Hash> Hash for ToConstant<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rest.hash(hasher);
    }
}

pub trait HasEnd: Iterator {
    fn ending_at(self, end: Self::Item) -> Self;
}

impl<T> HasEnd for Range<T>
where
    Self: Iterator<Item = T>,
{
    fn ending_at(self, end: T) -> Self {
        self.start..end
    }
}

impl<T> HasEnd for RangeInclusive<T>
where
    Self: Iterator<Item = T>,
{
    fn ending_at(self, end: T) -> Self {
        self.into_inner().0..=end
    }
}

/// A type whose `+=` and the like evaluate their right side first.
#[diagnostic::on_unimplemented(
    message = "this `{Self}` would be found before the call, and could not be kept while that waits",
    label = "this is evaluated first",
    note = "bind the `call!` with `let` first"
)]
pub trait Primitive {}

macro_rules! primitives {
    ($($ty:ty)*) => { $(#[diagnostic::do_not_recommend] impl Primitive for $ty {})* };
}

primitives!(bool f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[inline(always)]
pub fn primitive<T: Primitive>(place: &mut T) -> &mut T {
    place
}
