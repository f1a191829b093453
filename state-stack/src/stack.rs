//! The members with which the host moves a stack.

use core::convert::Infallible;

use crate::bounds::{Initial, Interrupt, LeavesOutput};
use crate::engine::apply::{try_apply, try_apply_bubbled};
use crate::engine::visit::split_at_as;
use crate::machine::{Extras, Machine, Stack, State, Storage};
use crate::next::{AnyNext, Next};
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::status::Status;
use crate::variant::wrap;

/// A machine that can run with the context `C`, and whose `on_return` fails with `E`.
///
/// With this bound, generic code calls every member of [`Stack`]. `C` is `()` for a machine with no
/// context. One with no `error` has the bound for every `E`.
///
/// ```
#[doc = example_machine!()]
/// fn start_and_quit<M: Drive<C>, C, S: Initial<M>>(cx: &mut C, first: S) -> Option<Status> {
///     let mut stack = M::empty_stack();
///     stack.reset(cx, first);
///     stack.drive(cx, |_: &mut S, _| Next::quit())
/// }
///
/// assert_eq!(start_and_quit::<Screen, _, _>(game, Title), Some(Status::Finished));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be driven with the context `{C}` and the error `{E}`",
    label = "this moves its stack",
    note = "a machine with no transition trait needs `#[state_machine(driven)]`",
    note = "its `context` must be `{C}`, and its `error`, if it has one, `{E}`"
)]
pub trait Drive<C: ?Sized = (), E = Infallible>: Machine + Hooks<C> + Deliver<C, E> {}

#[diagnostic::do_not_recommend]
impl<M: Hooks<C> + Deliver<C, E>, C: ?Sized, E> Drive<C, E> for M {}

/// On the stack of a machine with no context, leave out `cx`.
impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Takes the value that [`Next::quit_with`] left. A stack that ended in another way has none,
    /// and starting again clears it.
    pub fn take_output<T>(&mut self) -> Option<T>
    where
        M: LeavesOutput<T>,
    {
        M::unwrap_output(self.slots.extras_mut().replace_output(None)?)
    }

    /// Exits every state, top first, and enters `initial`. It also restarts a finished stack.
    pub fn reset<C: ?Sized>(&mut self, cx: &mut C, initial: impl Initial<M>)
    where
        M: Hooks<C>,
    {
        self.apply_for_host(cx, &mut self.plan_reset(wrap(initial)), None);
    }

    /// Pauses the top state and enters `state` above it.
    ///
    /// # Errors
    ///
    /// Hands `state` back if the stack is finished, holds its `at_most` of that state (one, if it has
    /// none), or lacks the one in its `over`.
    pub fn interrupt<C: ?Sized, S: Interrupt<M>>(&mut self, cx: &mut C, state: S) -> Result<(), S>
    where
        M: Hooks<C>,
    {
        self.apply_for_host(cx, &mut self.plan_interrupt(state)?, None);
        Ok(())
    }

    /// Exits every state, top first. If a guard objects, it [asks](Self::is_asking) first.
    pub fn quit<C: ?Sized>(&mut self, cx: &mut C)
    where
        M: Hooks<C>,
    {
        if let Some(plan) = &mut self.plan_quit() {
            self.apply_for_host(cx, plan, None);
        }
    }

    /// Exits every state, top first, and asks no guard.
    pub fn force_quit<C: ?Sized>(&mut self, cx: &mut C)
    where
        M: Hooks<C>,
    {
        if let Some(plan) = &mut self.plan_forced_quit() {
            self.apply_for_host(cx, plan, None);
        }
    }

    /// Calls `act` on the highest `S`, and applies its transition as that state's own, even from
    /// under an interrupt. Returns `None`, and calls nothing, if there is no `S`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// assert_eq!(stack.drive(game, |_: &mut Field, _| Next::push(Bag)), None);
    /// let status = stack.drive(game, |_: &mut Title, _| Next::replace(Field { steps: 0 }));
    /// assert_eq!(status, Some(Status::Changed));
    /// ```
    #[inline]
    pub fn drive<S: State<M>, C: ?Sized>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&mut S, &mut C) -> Next<S, M>,
    ) -> Option<Status>
    where
        M: Hooks<C> + Deliver<C>,
    {
        let Ok(status) = self.try_drive::<S, C, Infallible>(cx, |state, cx| Ok(act(state, cx)));
        status
    }

    /// Like [`drive`](Self::drive), for a closure that can fail. A machine with `error = E` has only
    /// this one, with that `E`.
    ///
    /// # Errors
    ///
    /// That of `act`, or of an `on_return` that its transition leads to.
    #[inline]
    pub fn try_drive<S: State<M>, C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&mut S, &mut C) -> Result<Next<S, M>, E>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let Some(index) = self.find_to_drive::<S>() else { return Ok(None) };
        let next = act(split_at_as(self, index, wrap).0, cx)?;
        if index + 1 == self.depth() {
            try_apply(self, cx, next).map(Some)
        } else {
            try_apply_bubbled(self, index, cx, Some(next))
        }
    }

    #[inline(always)]
    pub(crate) fn find_to_drive<S: State<M>>(&self) -> Option<usize> {
        const {
            assert!(
                !S::IS_A_SCRIPT,
                "a script cannot be driven: drive the state that it has called"
            )
        };
        self.find(S::VARIANT.0, self.depth())
    }

    /// Like [`try_drive`](Self::try_drive), for code that does not know the top state's type.
    ///
    /// It gives `None`, and moves nothing, if the stack is finished or `act` returns the transition
    /// of another kind of state.
    ///
    /// # Errors
    ///
    /// That of an `on_return` that the transition leads to.
    #[inline]
    pub fn try_drive_top<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&M) -> AnyNext<M>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let next = self.top().map(act).filter(|next| self.top_id() == Some(next.from));
        next.map(|next| self.apply_any(cx, next.step)).transpose()
    }

    /// Turns this stack into `target`, with hooks: a deep link, or a loaded game.
    ///
    /// The states at the bottom stay as they are for as long as their variants agree with the
    /// target's and `same(old, new)` holds. The others exit, top first, and the rest of `target` is
    /// entered. Results that were due from the states that left are cancelled. A script or a called
    /// state never stays, so the calls that wait afterwards are the target's.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::from_states([Field { steps: 9 }.into()])?;
    /// let link = ScreenStack::from_states([Field { steps: 0 }.into(), Bag.into()])?;
    /// assert_eq!(stack.navigate(game, link, |_, _| true), Status::Changed);
    /// assert_eq!((stack.depth(), stack.get::<Field>()), (2, Some(&Field { steps: 9 })));
    /// # Ok::<(), InvalidStack>(())
    /// ```
    pub fn navigate<C: ?Sized>(
        &mut self,
        cx: &mut C,
        mut target: M::Stack,
        same: impl FnMut(&M, &M) -> bool,
    ) -> Status
    where
        M: Hooks<C>,
    {
        match &mut self.plan_navigation(&mut target, same) {
            Some(plan) => self.apply_for_host(cx, plan, Some(&mut target)),
            None if self.is_finished() => Status::Finished,
            None => Status::Unchanged,
        }
    }
}
