use core::fmt;
use core::marker::PhantomData;

use crate::machine::StateNotMarkedShared;
use crate::variant::{Variant, peek, take, wrap};
use crate::{
    CanPop, CanPopTo, CanPush, CanReplace, CanReset, Interrupt, Machine, Returns, State,
    TransitionKind,
};

/// What the state `S` does next. Transition methods return it, and the stack applies it.
///
/// Each constructor compiles only if the state declares that edge. The machine `M` can be left
/// out, except in `shared` states, generic machines and generic code.
///
/// A `Next` can be inspected, so a state is tested with no stack:
///
/// ```
#[doc = example_machine!()]
/// let next: Next<Bag> = Next::push(Confirm);
/// assert_eq!(next.kind(), TransitionKind::Push);
/// assert_eq!(next.target(), Some(ScreenId::Confirm));
/// ```
#[must_use = "a transition happens only when it is returned to the stack"]
pub struct Next<S: ?Sized, M: Machine = <S as StateNotMarkedShared>::Machine> {
    pub(crate) step: Step<M>,
    state: PhantomData<fn(&S)>,
}

/// A [`Next`] whose edge has been checked, so that the state it came from no longer matters.
#[doc(hidden)]
pub enum Step<M: Machine> {
    Stay,
    Push(M),
    Pop,
    PopWith(M::Result),
    Back,
    Replace(M),
    ReplaceInto(M::Id, fn(M) -> M),
    PopTo(M::Id),
    Reset(M),
    Interrupt(M),
    Quit,
}

/// Forgets the state, after settling what `back()` means for one that owes a result.
#[inline(always)]
#[doc(hidden)]
pub fn step<S: Variant<M>, M: Machine>(next: Next<S, M>) -> Step<M> {
    if S::HAS_RESULT && matches!(next.step, Step::Back) {
        return S::cancel_result().map_or(Step::Stay, Step::PopWith);
    }
    next.step
}

impl<S: ?Sized, M: Machine> Next<S, M> {
    #[inline(always)]
    fn new(step: Step<M>) -> Self {
        Self { step, state: PhantomData }
    }

    /// Changes nothing, and runs no hooks.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Field> = Next::stay();
    /// ```
    #[inline]
    pub fn stay() -> Self {
        Self::new(Step::Stay)
    }

    /// Pauses this state and enters `state` above it. Needs `push(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Field> = Next::push(Bag);
    /// ```
    #[inline]
    pub fn push<T>(state: T) -> Self
    where
        S: CanPush<T, M>,
    {
        Self::new(Step::Push(wrap(state)))
    }

    /// Exits this state and resumes the one below. Popping the last state finishes the stack.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Bag> = Next::pop();
    /// ```
    #[inline]
    pub fn pop() -> Self
    where
        S: CanPop<M>,
    {
        Self::new(Step::Pop)
    }

    /// Pops, then hands `result` to `on_return` of the state below and applies what that returns,
    /// all in the same call. Needs `returns = T`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Confirm> = Next::pop_with(true);
    /// ```
    #[inline]
    pub fn pop_with<T>(result: T) -> Self
    where
        S: Returns<T, M>,
    {
        Self::new(Step::PopWith(S::wrap_result(result)))
    }

    /// What Escape does: pops, with the `cancel` value if the state has one. It stays at the bottom
    /// of the stack, and when a result is due and there is no `cancel`. Legal in every state.
    ///
    /// ```
    #[doc = example_machine!()]
    /// fn escape<S>() -> Next<S, Screen> {
    ///     Next::back()
    /// }
    /// ```
    #[inline]
    pub fn back() -> Self {
        Self::new(Step::Back)
    }

    /// Exits this state and enters `state` in its place. Needs `replace(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Title> = Next::replace(Field { steps: 0 });
    /// ```
    #[inline]
    pub fn replace<T>(state: T) -> Self
    where
        S: CanReplace<T, M>,
    {
        Self::new(Step::Replace(wrap(state)))
    }

    /// Like [`replace`](Self::replace), but after its exit hook this state is moved into the new
    /// one through [`From`].
    ///
    /// ```
    #[doc = example_machine!()]
    /// impl From<Title> for Field {
    ///     fn from(_: Title) -> Self {
    ///         Field { steps: 0 }
    ///     }
    /// }
    ///
    /// let next: Next<Title> = Next::replace_into::<Field>();
    /// ```
    #[inline]
    pub fn replace_into<T>() -> Self
    where
        S: CanReplace<T, M> + Into<T>,
    {
        Self::new(Step::ReplaceInto(T::VARIANT.0, |old| {
            let old = take::<S, M>(old).expect("a `Next<S>` is applied only to an `S`");
            wrap::<T, M>(old.into())
        }))
    }

    /// Exits this state and all others above the nearest `T`, then resumes `T`. Results that were
    /// due are cancelled. Needs `pop_to(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Confirm> = Next::pop_to::<Field>();
    /// ```
    #[inline]
    pub fn pop_to<T>() -> Self
    where
        S: CanPopTo<T, M>,
    {
        Self::new(Step::PopTo(T::VARIANT.0))
    }

    /// Exits every state, top first, and enters `state` alone. Needs `reset(T)`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Pause> = Next::reset(Title);
    /// ```
    #[inline]
    pub fn reset<T>(state: T) -> Self
    where
        S: CanReset<T, M>,
    {
        Self::new(Step::Reset(wrap(state)))
    }

    /// Pushes an `interrupt` state on top of the whole stack, or stays if it is on the stack
    /// already. Legal in every state.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Bag> = Next::interrupt(Pause);
    /// ```
    #[inline]
    pub fn interrupt<T: Interrupt<M>>(state: T) -> Self {
        Self::new(Step::Interrupt(wrap(state)))
    }

    /// Exits every state, top first, which finishes the stack. Legal in every state.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Bag> = Next::quit();
    /// ```
    #[inline]
    pub fn quit() -> Self {
        Self::new(Step::Quit)
    }

    /// Which constructor made this. `replace_into` counts as a replace.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Next::<Bag>::back().kind(), TransitionKind::Back);
    /// ```
    #[must_use]
    pub fn kind(&self) -> TransitionKind {
        match self.step {
            Step::Stay => TransitionKind::Stay,
            Step::Push(_) => TransitionKind::Push,
            Step::Pop => TransitionKind::Pop,
            Step::PopWith(_) => TransitionKind::PopWith,
            Step::Back => TransitionKind::Back,
            Step::Replace(_) | Step::ReplaceInto(..) => TransitionKind::Replace,
            Step::PopTo(_) => TransitionKind::PopTo,
            Step::Reset(_) => TransitionKind::Reset,
            Step::Interrupt(_) => TransitionKind::Interrupt,
            Step::Quit => TransitionKind::Quit,
        }
    }

    /// The state that this transition names, if it names one.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Next::<Confirm>::pop_to::<Field>().target(), Some(ScreenId::Field));
    /// assert_eq!(Next::<Bag>::pop().target(), None);
    /// ```
    #[must_use]
    pub fn target(&self) -> Option<M::Id> {
        match self.step {
            Step::ReplaceInto(id, _) | Step::PopTo(id) => Some(id),
            _ => self.carried().map(M::id_of),
        }
    }

    /// The new state that this transition carries, if it is a `T`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Title> = Next::replace(Field { steps: 7 });
    /// assert_eq!(next.state::<Field>(), Some(&Field { steps: 7 }));
    /// ```
    #[must_use]
    pub fn state<T: State<M>>(&self) -> Option<&T> {
        self.carried().and_then(peek)
    }

    /// The value given to [`pop_with`](Self::pop_with).
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Confirm> = Next::pop_with(true);
    /// assert_eq!(next.result(), Some(&true));
    /// ```
    #[must_use]
    pub fn result<T>(&self) -> Option<&T>
    where
        S: Returns<T, M>,
    {
        match &self.step {
            Step::PopWith(result) => S::peek_result(result),
            _ => None,
        }
    }

    fn carried(&self) -> Option<&M> {
        match &self.step {
            Step::Push(new) | Step::Replace(new) | Step::Reset(new) | Step::Interrupt(new) => {
                Some(new)
            }
            _ => None,
        }
    }
}

impl<S: ?Sized, M: Machine> fmt::Debug for Next<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target() {
            Some(target) => write!(f, "Next::{}({target})", self.kind()),
            None => write!(f, "Next::{}", self.kind()),
        }
    }
}
