//! Finds the states that each kind of method is called on. These are no members of the stack, so
//! that users cannot get at a `&mut Screen`.

use crate::layer::Layer;
use crate::machine::{Access, Machine, Stack, State, Storage};
use crate::slots::Split;
use crate::variant::{another_state, downcast};

/// The second test joins the `match` that follows, and keeps every `Status` after it a constant.
#[inline(always)]
#[expect(clippy::redundant_pattern_matching, reason = "unoptimised, `is_none` is a call")]
pub fn has_ended<M: Machine>(stack: &mut Stack<M, impl Storage<M>>) -> bool {
    stack.slots.is_empty() || matches!(stack.slots.top_slot(), None)
}

/// Of a stack that is not finished. An `Option` would cost a lightly optimised build a second test.
#[inline(always)]
pub fn top<M: Machine>(stack: &mut Stack<M, impl Storage<M>>) -> &M {
    about_to_run!(stack.top());
    let Some(top) = stack.slots.top_slot() else { another_state() };
    top
}

#[inline(always)]
pub fn top_mut<M: Machine>(stack: &mut Stack<M, impl Storage<M>>) -> Option<&mut M> {
    about_to_run!(stack.top());
    if stack.slots.is_empty() { None } else { stack.slots.top_slot().as_mut() }
}

#[inline]
pub fn split_top<M: Machine>(stack: &mut Stack<M, impl Storage<M>>) -> Option<Split<'_, M, M>> {
    Some(stack.split_at(stack.depth().checked_sub(1)?))
}

#[inline]
pub fn at<M: Machine>(stack: &Stack<M, impl Storage<M>>, index: usize) -> &M {
    about_to_run!(Some(stack.at(index)));
    stack.at(index)
}

#[inline]
pub fn split_at<M: Machine>(
    stack: &mut Stack<M, impl Storage<M>>,
    index: usize,
) -> Split<'_, M, M> {
    stack.split_at(index)
}

/// The top state, which a `match` has found to be of the variant with this constructor.
#[inline(always)]
pub fn top_as<S: State<M>, M: Machine>(
    stack: &mut Stack<M, impl Storage<M>>,
    _: fn(S) -> M,
) -> &mut S {
    let Some(top) = stack.slots.top_slot() else { another_state() };
    let Access::Mut(state) = S::from_variant(Access::Mut(top)) else { another_state() };
    state
}

#[inline]
pub fn split_top_as<S: State<M>, M: Machine>(
    stack: &mut Stack<M, impl Storage<M>>,
    _: fn(S) -> M,
) -> Split<'_, S, M> {
    let (Some(top), below) = stack.split_top() else { another_state() };
    (downcast(top), below)
}

#[inline]
pub fn split_at_as<S: State<M>, M: Machine>(
    stack: &mut Stack<M, impl Storage<M>>,
    index: usize,
    _: fn(S) -> M,
) -> Split<'_, S, M> {
    let (state, below) = split_at(stack, index);
    (downcast(state), below)
}

#[inline]
pub fn first_visible<M: Machine>(stack: &Stack<M, impl Storage<M>>) -> usize {
    stack.first_visible()
}

/// The places from `first` up.
#[inline]
pub fn layers<M: Machine, L: Storage<M>>(
    first: usize,
    stack: &Stack<M, L>,
) -> impl Iterator<Item = Layer> + use<M, L> {
    let depth = stack.depth();
    (first..depth).map(move |index| Layer::new(index, index + 1 == depth))
}

/// The states from `first` up, each lent for as long as the stack is.
#[inline]
pub fn layers_mut<M: Machine>(
    first: usize,
    stack: &mut Stack<M, impl Storage<M>>,
) -> LayersMut<'_, M> {
    LayersMut { index: first, slots: stack.slots.live_mut()[first..].iter_mut() }
}

pub struct LayersMut<'a, M> {
    index: usize,
    slots: core::slice::IterMut<'a, Option<M>>,
}

impl<'a, M: Machine> Iterator for LayersMut<'a, M> {
    type Item = (Layer, &'a mut M);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let state = self.slots.next()?.as_mut()?;
        about_to_run!(Some(&*state));
        self.index += 1;
        Some((Layer::new(self.index - 1, self.slots.len() == 0), state))
    }
}

/// Where a bubbled call goes after `previous`, or first of all.
#[inline]
pub fn bubble<M: Machine>(
    stack: &Stack<M, impl Storage<M>>,
    previous: Option<usize>,
) -> Option<usize> {
    match previous {
        Some(index) if M::is_interrupt(at(stack, index)) => None,
        _ => bubble_past_interrupts(stack, previous),
    }
}

#[inline]
pub fn bubble_past_interrupts<M: Machine>(
    stack: &Stack<M, impl Storage<M>>,
    previous: Option<usize>,
) -> Option<usize> {
    previous.unwrap_or(stack.depth()).checked_sub(1)
}

/// Runs one arm of a dispatch in a frame of its own. The closure has one caller, so an optimised
/// build inlines it.
#[inline(always)]
pub fn in_own_frame<T>(arm: impl FnOnce() -> T) -> T {
    arm()
}
