//! Machines whose `on_return` awaits.

use core::convert::Infallible;

use crate::engine::visit::split_at_as;
use crate::machine::{Handle, Machine, Stack, State, Storage};
use crate::next::{Next, step};
use crate::private::hooks::Hooks;
use crate::private::messages::FromMachineError;
use crate::private::results::DeliverAsync;
use crate::status::Status;
use crate::variant::wrap;

/// [`Drive`](crate::Drive), for a machine with the option `async`.
///
/// ```
/// # use state_stack::{DriveAsync, Next, Stack, State, Status, state_machine};
/// async fn close<S: State<M>, M: DriveAsync>(stack: &mut Stack<M>) -> Option<Status> {
///     stack.drive_async(&mut (), |_: &mut S, ()| Next::quit()).await
/// }
///
/// #[state_machine(async, driven)]
/// enum Lamp {
///     #[state(initial)]
///     Lit,
/// }
///
/// let mut stack = LampStack::new(Lit);
/// let mut cx = std::task::Context::from_waker(std::task::Waker::noop());
/// let status = std::pin::pin!(close::<Lit, _>(&mut stack)).poll(&mut cx);
/// assert_eq!(status, Some(Status::Finished).into());
/// ```
pub trait DriveAsync<C: ?Sized = (), E = Infallible>:
    Machine + Hooks<C> + DeliverAsync<C, E>
{
}

impl<M: Hooks<C> + DeliverAsync<C, E>, C: ?Sized, E> DriveAsync<C, E> for M {}

/// Applies the transition of the state at `index`, and those of the states that get a result.
#[doc(hidden)]
pub async fn try_apply_async<S, M, L, C: ?Sized, E, F>(
    stack: &mut Stack<M, L>,
    mut index: usize,
    cx: &mut C,
    next: Next<S, M>,
) -> Result<Status, F>
where
    S: State<M>,
    M: Hooks<C> + DeliverAsync<C, E>,
    L: Storage<M>,
    F: FromMachineError<E>,
{
    let (mut step, mut status) = (step(next), Status::Unchanged);
    loop {
        let Some((receiver, result)) = stack.carry_out(index, cx, step, &mut status) else {
            return Ok(status);
        };
        let (state, below) = stack.split_slot(receiver);
        (index, step) = (receiver, M::deliver(state, cx, result, below).await?);
    }
}

#[doc(hidden)]
pub async fn apply_async<S: State<M>, M: Hooks<C> + DeliverAsync<C>, L: Storage<M>, C: ?Sized>(
    stack: &mut Stack<M, L>,
    index: usize,
    cx: &mut C,
    next: Next<S, M>,
) -> Status {
    let Ok(status) =
        try_apply_async::<S, M, L, C, Infallible, Infallible>(stack, index, cx, next).await;
    status
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// [`drive`](Self::drive), for a machine with the option `async`. It awaits any `on_return`.
    pub async fn drive_async<S: State<M>, C: ?Sized>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&mut S, &mut C) -> Next<S, M>,
    ) -> Option<Status>
    where
        M: Hooks<C> + DeliverAsync<C>,
    {
        let Ok::<_, Infallible>(status) =
            self.try_drive_async(cx, |state, cx| Ok(act(state, cx))).await;
        status
    }

    /// [`try_drive`](Self::try_drive), for a machine with the option `async`.
    ///
    /// # Errors
    ///
    /// That of `act`, or of an `on_return` that its transition leads to.
    pub async fn try_drive_async<S: State<M>, C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&mut S, &mut C) -> Result<Next<S, M>, E>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<C> + DeliverAsync<C, E>,
    {
        let Some(index) = self.find(S::VARIANT.0, self.depth()) else { return Ok(None) };
        let next = act(split_at_as(self, index, wrap).0, cx)?;
        try_apply_async(self, index, cx, next).await.map(Some)
    }
}

impl<M: Machine, L: Storage<M>> Handle<Stack<M, L>, false> {
    /// See [`Stack::drive_async`].
    pub async fn drive_async<S: State<M>>(
        &mut self,
        act: impl FnOnce(&mut S) -> Next<S, M>,
    ) -> Option<Status>
    where
        M: Hooks<()> + DeliverAsync<()>,
    {
        self.0.drive_async(&mut (), |state, ()| act(state)).await
    }

    /// See [`Stack::try_drive_async`].
    ///
    /// # Errors
    ///
    /// That of `act`, or of an `on_return` that its transition leads to.
    pub async fn try_drive_async<S: State<M>, E>(
        &mut self,
        act: impl FnOnce(&mut S) -> Result<Next<S, M>, E>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<()> + DeliverAsync<(), E>,
    {
        self.0.try_drive_async(&mut (), |state, ()| act(state)).await
    }
}
