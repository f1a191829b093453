//! Where the states live. Safe Rust has no uninitialised slot, so a slot is an `Option`, which
//! costs no space when the enum has a spare tag.

use core::mem;
use core::ops::Range;

/// A state and the slots underneath it.
pub type Split<'a, S, M> = (&'a mut S, Beneath<'a, M>);

#[doc(hidden)]
pub struct Beneath<'a, M> {
    pub(crate) slots: &'a mut [Option<M>],
    /// Those between a guard and its question, in which the question looks last.
    pub(crate) passed_over: Range<u32>,
}

/// Storage that drops its states top first.
pub trait Slots<M> {
    /// What else the machine's options make a stack hold. In most machines it is `()`.
    type Extras;

    /// Where methods wait in a `call!`. In a machine without one it is `()`.
    type Frames;

    /// As much room for something else, with no extras.
    type For<T>: Slots<T>;

    fn empty() -> Self;

    fn extras(&self) -> &Self::Extras;
    fn extras_mut(&mut self) -> &mut Self::Extras;

    fn frames(&self) -> &Self::Frames;
    fn frames_mut(&mut self) -> &mut Self::Frames;

    /// The occupied slots, bottom first.
    fn live(&self) -> &[Option<M>];
    fn live_mut(&mut self) -> &mut [Option<M>];

    fn push(&mut self, state: M);

    /// Drops the top state where it is, since moving a large one out would copy it.
    fn pop(&mut self);

    fn take(&mut self) -> Option<M>;

    #[inline(always)]
    fn depth(&self) -> usize {
        self.live().len()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.depth() == 0
    }

    /// Of storage that is not empty. An `Option` around it would cost a lightly optimised build a
    /// second test on every call.
    #[inline(always)]
    fn top_slot(&mut self) -> &mut Option<M> {
        let top = self.depth() - 1;
        &mut self.live_mut()[top]
    }

    /// Of storage that is not empty.
    #[inline(always)]
    fn split_top(&mut self) -> (&mut Option<M>, &mut [Option<M>]) {
        let [below @ .., top] = self.live_mut() else { no_top() };
        (top, below)
    }

    /// Those above `index` move down.
    #[inline]
    fn remove(&mut self, index: usize) -> Option<M> {
        self.live_mut().get_mut(index..).filter(|rest| !rest.is_empty())?.rotate_left(1);
        self.take()
    }
}

macro_rules! lend_the_rest {
    () => {
        #[inline(always)]
        fn extras(&self) -> &X {
            &self.extras
        }

        #[inline(always)]
        fn extras_mut(&mut self) -> &mut X {
            &mut self.extras
        }

        #[inline(always)]
        fn frames(&self) -> &F {
            &self.frames
        }

        #[inline(always)]
        fn frames_mut(&mut self) -> &mut F {
            &mut self.frames
        }
    };
}

/// A function of its own, so that an unoptimised build has its copies of the state only meanwhile.
#[inline]
fn fill<M>(free: &mut Option<M>, state: M) {
    if const { mem::needs_drop::<M>() } {
        // A free slot holds nothing that needs dropping, so the check for it can go.
        mem::forget(free.replace(state));
    } else {
        *free = Some(state);
    }
}

#[cold]
fn no_top() -> ! {
    unreachable!("the caller has found a state on top")
}

/// The smallest integer that can index an [`Inline`], with its maximum to spare.
pub trait Index: Copy {
    /// One below zero, and so out of bounds.
    const NONE: Self;

    fn get(self) -> usize;
    fn up(self) -> Self;
    fn down(self) -> Self;
}

macro_rules! indices {
    ($($int:ty)*) => {$(
        impl Index for $int {
            const NONE: Self = Self::MAX;

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
            #[inline(always)]
            fn up(self) -> Self {
                self.wrapping_add(1)
            }
            #[inline(always)]
            fn down(self) -> Self {
                self.wrapping_sub(1)
            }
        }
    )*};
}

indices!(u8 u16 u32);

/// `N` slots in place. It keeps the top's index, not the length, so that one bounds check finds
/// both the top state and a finished stack.
#[doc(hidden)]
pub struct Inline<M, I: Index, const N: usize, X: Default = (), F: Default = ()> {
    slots: [Option<M>; N],
    top: I,
    extras: X,
    frames: F,
}

impl<M, I: Index, const N: usize, X: Default, F: Default> Slots<M> for Inline<M, I, N, X, F> {
    type Extras = X;
    type Frames = F;
    type For<T> = Inline<T, I, N>;

    lend_the_rest!();

    #[inline(always)]
    fn empty() -> Self {
        Self {
            slots: [const { None }; N],
            top: I::NONE,
            extras: X::default(),
            frames: F::default(),
        }
    }

    #[inline(always)]
    fn live(&self) -> &[Option<M>] {
        &self.slots[..self.depth()]
    }

    #[inline(always)]
    fn live_mut(&mut self) -> &mut [Option<M>] {
        &mut self.slots[..self.top.up().get()]
    }

    #[inline(always)]
    fn push(&mut self, state: M) {
        self.top = self.top.up();
        fill(&mut self.slots[self.top.get()], state);
    }

    #[inline(always)]
    fn pop(&mut self) {
        let top = self.top;
        self.top = top.down();
        if const { mem::needs_drop::<M>() } {
            self.slots[top.get()] = None;
        }
    }

    #[inline(always)]
    fn take(&mut self) -> Option<M> {
        let state = self.slots.get_mut(self.top.get())?.take();
        self.top = self.top.down();
        state
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.top.up().get()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.top.get() >= N
    }

    #[inline(always)]
    fn top_slot(&mut self) -> &mut Option<M> {
        &mut self.slots[self.top.get()]
    }

    #[inline(always)]
    fn split_top(&mut self) -> (&mut Option<M>, &mut [Option<M>]) {
        let Some((below, [top, ..])) = self.slots.split_at_mut_checked(self.top.get()) else {
            no_top()
        };
        (top, below)
    }
}

impl<M, I: Index, const N: usize, X: Default, F: Default> Drop for Inline<M, I, N, X, F> {
    fn drop(&mut self) {
        drop_top_first(self);
    }
}

fn drop_top_first<M>(slots: &mut impl Slots<M>) {
    while mem::needs_drop::<M>() && slots.depth() > 0 {
        slots.pop();
    }
}

/// The one slot of a machine that never pushes, which needs no index.
#[doc(hidden)]
pub struct Single<M, X = (), F = ()> {
    slots: [Option<M>; 1],
    extras: X,
    frames: F,
}

impl<M, X: Default, F: Default> Slots<M> for Single<M, X, F> {
    type Extras = X;
    type Frames = F;
    type For<T> = Single<T>;

    lend_the_rest!();

    #[inline(always)]
    fn empty() -> Self {
        Self { slots: [None], extras: X::default(), frames: F::default() }
    }

    #[inline(always)]
    fn live(&self) -> &[Option<M>] {
        if self.slots[0].is_some() { &self.slots } else { &[] }
    }

    #[inline(always)]
    fn live_mut(&mut self) -> &mut [Option<M>] {
        if self.slots[0].is_some() { &mut self.slots } else { &mut [] }
    }

    #[inline(always)]
    fn push(&mut self, state: M) {
        self.slots[0] = Some(state);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.slots[0] = None;
    }

    #[inline(always)]
    fn take(&mut self) -> Option<M> {
        self.slots[0].take()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        matches!(self.slots, [None])
    }

    #[inline(always)]
    fn top_slot(&mut self) -> &mut Option<M> {
        &mut self.slots[0]
    }
}

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub struct Heap<M, X: Default = (), F: Default = ()> {
    slots: alloc::vec::Vec<Option<M>>,
    extras: X,
    frames: F,
}

/// Keeps the error about the missing feature from causing others.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
pub type Heap<M, X = (), F = ()> = Single<M, X, F>;

#[cfg(feature = "alloc")]
impl<M, X: Default, F: Default> Slots<M> for Heap<M, X, F> {
    type Extras = X;
    type Frames = F;
    type For<T> = Heap<T>;

    lend_the_rest!();

    #[inline(always)]
    fn empty() -> Self {
        Self { slots: alloc::vec::Vec::new(), extras: X::default(), frames: F::default() }
    }

    #[inline(always)]
    fn live(&self) -> &[Option<M>] {
        &self.slots
    }

    #[inline(always)]
    fn live_mut(&mut self) -> &mut [Option<M>] {
        &mut self.slots
    }

    #[inline(always)]
    fn push(&mut self, state: M) {
        self.slots.push(Some(state));
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.slots.truncate(self.slots.len().saturating_sub(1));
    }

    #[inline(always)]
    fn take(&mut self) -> Option<M> {
        self.slots.pop()?
    }
}

#[cfg(feature = "alloc")]
impl<M, X: Default, F: Default> Drop for Heap<M, X, F> {
    fn drop(&mut self) {
        drop_top_first(self);
    }
}

#[test]
fn a_byte_indexes_255_slots_and_still_tells_full_from_empty() {
    let mut slots = Inline::<u8, u8, 255>::empty();
    (0..255).for_each(|state| slots.push(state));
    assert_eq!((slots.depth(), *slots.top_slot()), (255, Some(254)));
    (0..255).for_each(|_| slots.pop());
    assert_eq!((slots.depth(), slots.is_empty()), (0, true));
}
