//! The members of a stack once more, for a machine that has no context to pass.

use core::ops::{Deref, DerefMut};

use crate::bounds::{Initial, Interrupt};
use crate::machine::{Handle, Machine, Stack, State, Storage};
use crate::next::Next;
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::status::Status;

impl<S, const HAS_CONTEXT: bool> Deref for Handle<S, HAS_CONTEXT> {
    type Target = S;

    #[inline]
    fn deref(&self) -> &S {
        &self.0
    }
}

impl<S, const HAS_CONTEXT: bool> DerefMut for Handle<S, HAS_CONTEXT> {
    #[inline]
    fn deref_mut(&mut self) -> &mut S {
        &mut self.0
    }
}

// A bound on the whole impl would turn a missing trait into "no such method".
impl<M: Machine, L: Storage<M>> Handle<Stack<M, L>, false> {
    /// See [`Stack::reset`].
    pub fn reset(&mut self, initial: impl Initial<M>)
    where
        M: Hooks<()>,
    {
        self.0.reset(&mut (), initial);
    }

    /// See [`Stack::interrupt`].
    ///
    /// # Errors
    ///
    /// Hands `state` back if it is refused.
    pub fn interrupt<S: Interrupt<M>>(&mut self, state: S) -> Result<(), S>
    where
        M: Hooks<()>,
    {
        self.0.interrupt(&mut (), state)
    }

    /// See [`Stack::quit`].
    pub fn quit(&mut self)
    where
        M: Hooks<()>,
    {
        self.0.quit(&mut ());
    }

    /// See [`Stack::force_quit`].
    pub fn force_quit(&mut self)
    where
        M: Hooks<()>,
    {
        self.0.force_quit(&mut ());
    }

    /// See [`Stack::drive`].
    #[inline]
    pub fn drive<S: State<M>>(&mut self, act: impl FnOnce(&mut S) -> Next<S, M>) -> Option<Status>
    where
        M: Hooks<()> + Deliver<()>,
    {
        self.0.drive(&mut (), |state, ()| act(state))
    }

    /// See [`Stack::try_drive`].
    ///
    /// # Errors
    ///
    /// That of `act`, or of an `on_return` that its transition leads to.
    #[inline]
    pub fn try_drive<S: State<M>, E>(
        &mut self,
        act: impl FnOnce(&mut S) -> Result<Next<S, M>, E>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<()> + Deliver<(), E>,
    {
        self.0.try_drive(&mut (), |state, ()| act(state))
    }

    /// See [`Stack::navigate`].
    pub fn navigate(&mut self, target: M::Stack, same: impl FnMut(&M, &M) -> bool) -> Status
    where
        M: Hooks<()>,
    {
        self.0.navigate(&mut (), target, same)
    }
}
