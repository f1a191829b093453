//! Where the frames of a machine with calls live: in an array, or on the heap.

use core::hash::{Hash, Hasher};

use crate::machine::{Frames, Machine};

/// The enum of all of a machine's frames.
#[doc(hidden)]
pub trait AnyFrame<M: Machine>: Sized {
    fn into_payload(self) -> M::StepPayload;

    /// Of a call too, once its state has been taken.
    fn from_payload(any: M::StepPayload) -> Option<Self>;

    fn hash_call(&self, hasher: &mut impl Hasher);
}

#[doc(hidden)]
pub fn hash_variant<F>(frame: &F, hasher: &mut impl Hasher) {
    core::mem::discriminant(frame).hash(hasher);
}

pub trait Room {
    type Frame;

    fn new() -> Self;
    fn all(&self) -> &[Option<Self::Frame>];
    fn all_mut(&mut self) -> &mut [Option<Self::Frame>];

    #[inline(always)]
    fn grow_to(&mut self, _length: usize) {}
}

impl<F, const N: usize> Room for [Option<F>; N] {
    type Frame = F;

    #[inline(always)]
    fn new() -> Self {
        [const { None }; N]
    }
    #[inline(always)]
    fn all(&self) -> &[Option<F>] {
        self
    }
    #[inline(always)]
    fn all_mut(&mut self) -> &mut [Option<F>] {
        self
    }
}

#[cfg(feature = "alloc")]
impl<F> Room for alloc::vec::Vec<Option<F>> {
    type Frame = F;

    #[inline]
    fn new() -> Self {
        Self::new()
    }
    #[inline]
    fn all(&self) -> &[Option<F>] {
        self
    }
    #[inline]
    fn all_mut(&mut self) -> &mut [Option<F>] {
        self
    }
    #[inline]
    fn grow_to(&mut self, length: usize) {
        self.resize_with(self.len().max(length), || None);
    }
}

#[derive(Clone)]
#[doc(hidden)]
pub struct Waiting<R>(pub(crate) R);

#[doc(hidden)]
pub type InlineFrames<F, const N: usize> = Waiting<[Option<F>; N]>;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub type HeapFrames<F> = Waiting<alloc::vec::Vec<Option<F>>>;

/// Keeps the error about the missing feature from causing others.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
pub type HeapFrames<F> = InlineFrames<F, 1>;

impl<R: Room> Waiting<R> {
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<&R::Frame> {
        self.0.all().get(index)?.as_ref()
    }

    fn indexed(&self) -> impl Iterator<Item = (usize, &R::Frame)> {
        self.0.all().iter().enumerate().filter_map(|(index, frame)| Some((index, frame.as_ref()?)))
    }
}

impl<M: Machine, R: Room<Frame: AnyFrame<M>>> Frames<M> for Waiting<R> {
    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self.get(index).is_some()
    }

    #[inline(always)]
    fn take(&mut self, index: usize) -> Option<M::StepPayload> {
        self.0.all_mut().get_mut(index)?.take().map(AnyFrame::into_payload)
    }

    #[inline(always)]
    fn put(&mut self, index: usize, frame: M::StepPayload) {
        self.0.grow_to(index + 1);
        self.0.all_mut()[index] = AnyFrame::from_payload(frame);
    }

    fn hash_call(&self, index: usize, hasher: &mut impl Hasher) {
        self.get(index).into_iter().for_each(|frame| frame.hash_call(hasher));
    }
}

impl<R: Room> Default for Waiting<R> {
    #[inline(always)]
    fn default() -> Self {
        Self(R::new())
    }
}

/// How far the heap's room has grown makes no difference.
impl<R: Room<Frame: PartialEq>> PartialEq for Waiting<R> {
    fn eq(&self, other: &Self) -> bool {
        self.indexed().eq(other.indexed())
    }
}

impl<R: Room<Frame: Eq>> Eq for Waiting<R> {}

impl<R: Room<Frame: Hash>> Hash for Waiting<R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.indexed().for_each(|frame| frame.hash(hasher));
    }
}
