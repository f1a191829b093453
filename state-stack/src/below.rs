use core::fmt;
use core::marker::PhantomData;

use crate::bounds::Within;
use crate::machine::{Machine, State, StateNotMarkedShared};
use crate::slots::Beneath;
use crate::variant::{peek, peek_mut};

/// The states underneath `S`, for a parameter marked `#[below]`. The stack fills it in.
///
/// ```
#[doc = example_machine!()]
/// #[state_machine(Screen)]
/// trait Rest {
///     fn rest(&mut self, #[below] _below: Below<'_, Self>) {}
/// }
///
/// impl Rest for Bag {
///     fn rest(&mut self, mut below: Below<'_, Self>) {
///         below.within::<Field>().steps = 0;
///     }
/// }
/// # impl Rest for Title {} impl Rest for Field {} impl Rest for Confirm {} impl Rest for Pause {}
///
/// let mut stack = ScreenStack::from_states([Field { steps: 9 }.into(), Bag.into()]).unwrap();
/// stack.rest();
/// assert_eq!(stack.get::<Field>(), Some(&Field { steps: 0 }));
/// ```
pub struct Below<'a, S: ?Sized, M: Machine = <S as StateNotMarkedShared>::Machine> {
    source: Source<'a, M>,
    state: PhantomData<fn(&S)>,
}

enum Source<'a, M> {
    Stack(Beneath<'a, M>),
    Test(&'a mut [M]),
}

#[inline(always)]
#[doc(hidden)]
pub fn below<S, M: Machine>(slots: Beneath<'_, M>) -> Below<'_, S, M> {
    Below { source: Source::Stack(slots), state: PhantomData }
}

impl<'a, S: ?Sized, M: Machine> Below<'a, S, M> {
    /// Stands in for a stack when a test calls a state directly. `states` go bottom first.
    #[must_use]
    pub fn new(states: &'a mut [M]) -> Self {
        Self { source: Source::Test(states), state: PhantomData }
    }

    /// The highest `T` below this state. A guard's question looks from that guard down first.
    #[must_use]
    pub fn get<T: State<M>>(&self) -> Option<&T> {
        match &self.source {
            Source::Stack(beneath) => peek(beneath.slots[Self::find::<T>(beneath)?].as_ref()?),
            Source::Test(states) => states.iter().rev().find_map(peek),
        }
    }

    /// The highest `T` below this state, to change.
    #[must_use]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        match &mut self.source {
            Source::Stack(beneath) => peek_mut(beneath.slots[Self::find::<T>(beneath)?].as_mut()?),
            Source::Test(states) => states.iter_mut().rev().find_map(peek_mut),
        }
    }

    #[inline]
    fn find<T: State<M>>(beneath: &Beneath<'_, M>) -> Option<usize> {
        let is_it = |index: &usize| beneath.slots[*index].as_ref().and_then(peek::<T, M>).is_some();
        let is_near =
            |index: &usize| !M::HAS_GUARDS || !beneath.passed_over.contains(&(*index as u32));
        let mut found = (0..beneath.slots.len()).rev().filter(is_it);
        found.clone().find(is_near).or_else(|| found.next())
    }

    /// The highest `T` below this state, which `within(T)` has proved to be there.
    ///
    /// # Panics
    ///
    /// Never on a stack; only if the states given to [`new`](Self::new) hold no `T`.
    #[must_use]
    #[track_caller]
    pub fn within<T>(&mut self) -> &mut T
    where
        S: Within<T, M>,
    {
        match self.get_mut() {
            Some(state) => state,
            None => panic!("`Below::new` was given no `{}`", T::VARIANT.0),
        }
    }

    /// How many `T`s are below this state, as for staying within an `at_most`.
    #[must_use]
    pub fn count<T: State<M>>(&self) -> usize {
        self.iter().filter_map(peek::<T, M>).count()
    }

    /// Every state below this one, bottom first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &M> + Clone {
        let (slots, states): (&[Option<M>], &[M]) = match &self.source {
            Source::Stack(beneath) => (beneath.slots, &[]),
            Source::Test(states) => (&[], states),
        };
        slots.iter().flatten().chain(states)
    }
}

impl<S: ?Sized, M: Machine> fmt::Debug for Below<'_, S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(M::id_of)).finish()
    }
}
