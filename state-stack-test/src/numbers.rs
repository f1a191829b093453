//! The search knows inputs and states only by number.

use std::ops::{Index, IndexMut};

/// A position in the user's list of inputs.
pub(crate) type InputNo = u32;
/// A position in the chart's list of states.
pub(crate) type StateNo = usize;

/// A value for each state. It grows, since a nested machine is met only in play.
#[derive(Clone, Default)]
pub(crate) struct PerState<T> {
    values: Vec<T>,
    blank: T,
}

impl<T> PerState<T> {
    pub fn iter(&self) -> impl Iterator<Item = (StateNo, &T)> {
        self.values.iter().enumerate()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (StateNo, &mut T)> {
        self.values.iter_mut().enumerate()
    }
}

impl<T> Index<StateNo> for PerState<T> {
    type Output = T;

    fn index(&self, state: StateNo) -> &T {
        self.values.get(state).unwrap_or(&self.blank)
    }
}

impl<T: Default> IndexMut<StateNo> for PerState<T> {
    fn index_mut(&mut self, state: StateNo) -> &mut T {
        if state >= self.values.len() {
            self.values.resize_with(state + 1, T::default);
        }
        &mut self.values[state]
    }
}
