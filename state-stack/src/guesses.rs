//! Members that a newcomer may try, and that no machine has. They exist for their error, which
//! quotes the trait's line whatever the arguments were.

use crate::machine::Stack;

pub trait UseDriveInstead {} // as in `stack.drive(cx, |_: &mut Town, _| Next::push(Shop))`

#[doc(hidden)]
impl<M: UseDriveInstead, L> Stack<M, L> {
    pub fn push(&mut self) {}
    pub fn pop(&mut self) {}
    pub fn replace(&mut self) {}
}
