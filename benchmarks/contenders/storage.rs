//! Where the hand-written stacks keep their enums.

pub trait Storage<T> {
    fn with(first: T) -> Self;
    fn top(&mut self) -> Option<&mut T>;
    fn push(&mut self, state: T);
    fn pop(&mut self);
}

/// The states are `Copy`, so a pop only moves the index. One bounds check finds the top state or an
/// empty stack.
pub struct Array<T, const N: usize> {
    slots: [T; N],
    top: u8,
}

impl<T: Copy, const N: usize> Storage<T> for Array<T, N> {
    fn with(first: T) -> Self {
        Self { slots: [first; N], top: 0 }
    }

    #[inline(always)]
    fn top(&mut self) -> Option<&mut T> {
        self.slots.get_mut(usize::from(self.top))
    }

    #[inline(always)]
    fn push(&mut self, state: T) {
        self.top += 1;
        self.slots[usize::from(self.top)] = state;
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.top = self.top.wrapping_sub(1);
    }
}

impl<T> Storage<T> for Vec<T> {
    fn with(first: T) -> Self {
        vec![first]
    }

    #[inline(always)]
    fn top(&mut self) -> Option<&mut T> {
        self.last_mut()
    }

    #[inline(always)]
    fn push(&mut self, state: T) {
        self.push(state);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.pop();
    }
}
