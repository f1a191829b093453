//! The usual `Vec<Box<dyn State>>`.

use crate::Checksum;

pub enum Transition<I> {
    Stay,
    Push(Box<dyn State<I>>),
    Pop,
    PopWith(bool),
    Replace(Box<dyn State<I>>),
}

pub trait State<I> {
    fn update(&mut self, sum: &mut Checksum, input: I) -> Transition<I>;

    fn on_return(&mut self, _: &mut Checksum, _: bool) -> Transition<I> {
        Transition::Stay
    }

    #[cfg(feature = "hooks")]
    fn on(&mut self, _: &mut Checksum, _: crate::menu::Hook) {}
}

pub struct Boxed<I>(Vec<Box<dyn State<I>>>);

macro_rules! hook {
    ($stack:ident, $sum:ident, $hook:ident) => {
        #[cfg(feature = "hooks")]
        if let Some(top) = $stack.0.last_mut() {
            top.on($sum, crate::menu::Hook::$hook);
        }
    };
}

impl<I> Boxed<I> {
    pub fn new(_sum: &mut Checksum, first: impl State<I> + 'static) -> Self {
        let mut stack = Self(Vec::new());
        stack.0.push(Box::new(first));
        hook!(stack, _sum, Enter);
        stack
    }

    /// Returns whether a state is left.
    #[inline]
    pub fn update(&mut self, sum: &mut Checksum, input: I) -> bool {
        let Some(top) = self.0.last_mut() else { return false };
        let mut transition = top.update(sum, input);
        loop {
            match transition {
                Transition::Stay => {}
                Transition::Push(state) => {
                    hook!(self, sum, Pause);
                    self.0.push(state);
                    hook!(self, sum, Enter);
                }
                Transition::Replace(state) => *self.0.last_mut().unwrap() = state,
                Transition::Pop => self.pop(sum),
                Transition::PopWith(result) => {
                    self.pop(sum);
                    if let Some(top) = self.0.last_mut() {
                        transition = top.on_return(sum, result);
                        continue;
                    }
                }
            }
            return !self.0.is_empty();
        }
    }

    #[inline]
    fn pop(&mut self, _sum: &mut Checksum) {
        hook!(self, _sum, Exit);
        self.0.pop();
        hook!(self, _sum, Resume);
    }
}
