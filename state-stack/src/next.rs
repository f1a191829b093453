use core::fmt;
use core::marker::PhantomData;

use crate::bounds::{
    CanPop, CanPopTo, CanPush, CanPushPath, CanReplace, CanReplacePath, CanReset, CanResetPath,
    HasOutput, Interrupt, PopsWith,
};
use crate::machine::{Machine, State, StateNotMarkedShared};
use crate::private::due::ReceivedBy;
use crate::step::Step;
use crate::transition::TransitionKind;
use crate::variant::{peek, unwrap, wrap};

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

/// Forgets the state, after settling what `back()` means for one that owes a result.
#[inline(always)]
#[doc(hidden)]
pub fn step<S: State<M>, M: Machine>(next: Next<S, M>) -> Step<M> {
    if S::HAS_RESULT && matches!(next.step, Step::Back) {
        return S::cancel_result().map_or(Step::BackWithNoResult, Step::PopWith);
    }
    next.step
}

/// Calls an `on_return`. In an unoptimised build this frame holds its `Next`, which is as large as the
/// largest state, so that the caller needs none for each arm.
#[inline]
#[doc(hidden)]
pub fn answer<S: State<M>, M: Machine, E>(
    on_return: impl FnOnce() -> Next<S, M>,
) -> Result<Step<M>, E> {
    Ok(step(on_return()))
}

#[inline]
#[doc(hidden)]
pub fn try_answer<S: State<M>, M: Machine, E>(
    on_return: impl FnOnce() -> Result<Next<S, M>, E>,
) -> Result<Step<M>, E> {
    on_return().map(step)
}

/// As a function, it would copy every transition once more in an unoptimised build.
macro_rules! next {
    ($step:expr) => {
        Next { step: $step, state: PhantomData }
    };
}

#[inline(always)]
pub(crate) fn calling<S, M: Machine>(call: M::StepPayload) -> Next<S, M> {
    next!(Step::Call(call))
}

impl<S: ?Sized, M: Machine> Next<S, M> {
    /// Changes nothing, and runs no hooks.
    #[inline(always)]
    pub fn stay() -> Self {
        next!(Step::Stay)
    }

    /// Pauses this state and enters `state` above it. Needs `push(T)`.
    #[inline(always)]
    pub fn push<T>(state: T) -> Self
    where
        S: CanPush<T, M>,
    {
        next!(Step::Push(wrap(state)))
    }

    /// Exits this state and resumes the one below. Popping the last state finishes the stack.
    #[inline(always)]
    pub fn pop() -> Self
    where
        S: CanPop<M>,
    {
        next!(Step::Pop)
    }

    /// Pops, then hands `result` to `on_return` of the state below and applies what that returns,
    /// all in the same call. Needs `returns = T`.
    #[inline(always)]
    pub fn pop_with<T>(result: T) -> Self
    where
        S: PopsWith<T, M>,
    {
        next!(Step::PopWith((S::WRAP_RESULT)(result)))
    }

    /// What Escape does: pops, with the `cancel` value if the state has one. It stays at the bottom
    /// of the stack, and is refused when a result is due and there is no `cancel`. Legal in every state.
    #[inline(always)]
    pub fn back() -> Self {
        next!(Step::Back)
    }

    /// Exits this state and enters `state` in its place. Needs `replace(T)`.
    #[inline(always)]
    pub fn replace<T>(state: T) -> Self
    where
        S: CanReplace<T, M>,
    {
        next!(Step::Replace(wrap(state)))
    }

    /// Like [`replace`](Self::replace), but after its exit hook this state is moved into the new
    /// one through [`From`].
    #[inline(always)]
    pub fn replace_into<T>() -> Self
    where
        S: CanReplace<T, M> + Into<T>,
    {
        next!(Step::ReplaceInto(T::VARIANT.0, |old| wrap::<T, M>(unwrap::<S, M>(old).into())))
    }

    /// Exits this state and all others above the nearest `T`, then resumes `T`. Results that were
    /// due are cancelled. Needs `pop_to(T)`.
    #[inline(always)]
    pub fn pop_to<T>() -> Self
    where
        S: CanPopTo<T, M>,
    {
        next!(Step::PopTo(T::VARIANT.0))
    }

    /// Like [`pop_to`](Self::pop_to), then hands `result` to `T` and applies what its `on_return`
    /// returns, all in the same call. `T` needs `receives`; see [`FromAbove`](crate::FromAbove).
    #[inline(always)]
    pub fn pop_to_with<T>(result: impl ReceivedBy<T, M>) -> Self
    where
        S: CanPopTo<T, M>,
    {
        next!(Step::PopToWith(result.into_far_result()))
    }

    /// Exits the states above this one, top first, and resumes it. Results that were due are
    /// cancelled. On top, it stays. Legal in every state.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::from_states([Field { steps: 0 }.into(), Bag.into()]).unwrap();
    /// stack.drive(game, |_: &mut Field, _| Next::uncover());
    /// assert_eq!(stack.to_string(), "Field");
    /// ```
    #[inline(always)]
    pub fn uncover() -> Self {
        next!(Step::Uncover)
    }

    /// Exits every state, top first, but for interrupts that float, and enters `state`. Needs `reset(T)`.
    #[inline(always)]
    pub fn reset<T>(state: T) -> Self
    where
        S: CanReset<T, M>,
    {
        next!(Step::Reset(wrap(state)))
    }

    /// Pushes an `interrupt` state on top of the whole stack, unless the stack holds its
    /// `at_most` (one, if it has none) or lacks the state in its `over`. Legal in every state.
    #[inline(always)]
    pub fn interrupt<T: Interrupt<M>>(state: T) -> Self {
        next!(Step::Interrupt(wrap(state)))
    }

    /// Exits every state, top first, which finishes the stack. Legal in every state.
    #[inline(always)]
    pub fn quit() -> Self {
        next!(Step::Quit)
    }

    /// Quits, and leaves `output` for the stack's `take_output`. The machine needs `output = T`.
    /// Legal in every state.
    #[inline(always)]
    pub fn quit_with<T>(output: T) -> Self
    where
        M: HasOutput<T>,
    {
        next!(Step::QuitWith(M::wrap_output(output)))
    }

    /// Pushes each state of the tuple in turn, in one call. Needs `push(A > B)`.
    #[inline(always)]
    pub fn push_path<P>(path: P) -> Self
    where
        S: CanPushPath<P, M>,
    {
        next!(Step::PushPath(S::wrap_push_path(path)))
    }

    /// Replaces this state by the first of the tuple, and pushes the rest. Needs `replace(A > B)`.
    #[inline(always)]
    pub fn replace_path<P>(path: P) -> Self
    where
        S: CanReplacePath<P, M>,
    {
        next!(Step::ReplacePath(S::wrap_replace_path(path)))
    }

    /// Resets the stack to the first state of the tuple, and pushes the rest. Needs `reset(A > B)`.
    #[inline(always)]
    pub fn reset_path<P>(path: P) -> Self
    where
        S: CanResetPath<P, M>,
    {
        next!(Step::ResetPath(S::wrap_reset_path(path)))
    }

    /// Which constructor made this. `replace_into` and `replace_path` count as a replace,
    /// `pop_to_with` as a `pop_to`, a `call!` as a push, and so on.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Next::<Bag>::back().kind(), TransitionKind::Back);
    /// ```
    #[must_use]
    pub fn kind(&self) -> TransitionKind {
        self.step.kind()
    }

    /// The state that this transition names, if it names one. Of a path, the first.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Next::<Confirm>::pop_to::<Field>().target(), Some(ScreenId::Field));
    /// assert_eq!(Next::<Bag>::pop().target(), None);
    /// ```
    #[must_use]
    pub fn target(&self) -> Option<M::Id> {
        self.step.target()
    }

    /// The new state that this transition carries, if it is a `T`. Of a path, the highest `T`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let next: Next<Title> = Next::replace(Field { steps: 7 });
    /// assert_eq!(next.state::<Field>(), Some(&Field { steps: 7 }));
    /// ```
    #[must_use]
    pub fn state<T: State<M>>(&self) -> Option<&T> {
        match self.step.path() {
            Some(path) => T::peek_in_payload(path),
            None => self.step.state().and_then(peek),
        }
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
        S: PopsWith<T, M>,
    {
        match &self.step {
            Step::PopWith(result) => S::peek_result(result),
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

/// Any state's [`Next`] under one type, as [`Stepper::queue`](crate::Stepper::queue) takes it.
///
/// ```
#[doc = example_machine!()]
/// let any: [AnyNext<Screen>; 2] = [Next::<Field>::push(Bag).into(), Next::<Bag>::pop().into()];
/// assert_eq!(format!("{any:?}"), "[AnyNext(Field: push), AnyNext(Bag: pop)]");
/// ```
#[must_use = "nothing happens until it is queued"]
pub struct AnyNext<M: Machine> {
    pub(crate) from: M::Id,
    pub(crate) step: Step<M>,
}

impl<S: State<M>, M: Machine> From<Next<S, M>> for AnyNext<M> {
    #[inline]
    fn from(next: Next<S, M>) -> Self {
        Self { from: S::VARIANT.0, step: step(next) }
    }
}

impl<M: Machine> fmt::Debug for AnyNext<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyNext({}: {})", self.from, self.step.kind())
    }
}
