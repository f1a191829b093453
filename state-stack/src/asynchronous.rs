//! Machines whose `on_return` awaits.

use core::convert::Infallible;
use core::future::poll_fn;
use core::mem;
use core::pin::pin;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use crate::engine::deliver::Mending;
use crate::engine::visit::split_at_as;
use crate::machine::{Handle, Machine, Stack, State, Storage};
use crate::next::{Next, step};
use crate::private::futures::DeliverAsync;
use crate::private::hooks::Hooks;
use crate::private::messages::FromMachineError;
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
    let (was_asking, is_suspended) = (stack.is_asking(), AtomicBool::new(false));
    let call = Cancellable { mending: Mending(stack), cx, is_suspended: &is_suspended };
    let outcome = {
        let (stack, cx) = (&mut *call.mending.0, &mut *call.cx);
        let mut all = pin!(async {
            while let Some(due) = stack.carry_out(index, cx, step, &mut status) {
                (index, step) = (due.index, stack.deliver_async(cx, due).await?);
            }
            Ok::<_, E>(status)
        });
        let note = |now: bool| M::HAS_SCRIPTS.then(|| is_suspended.store(now, Relaxed));
        poll_fn(|context| {
            note(false);
            let poll = all.as_mut().poll(context);
            note(poll.is_pending());
            poll
        })
        .await
    };
    let outcome = call.mending.0.settle(call.cx, outcome, was_asking);
    mem::forget(call);
    Ok(outcome?)
}

/// Lets a script leave in the ordinary way if the host drops the future in which it awaits.
struct Cancellable<'a, M: Hooks<C>, L: Storage<M>, C: ?Sized> {
    mending: Mending<'a, M, L>,
    cx: &'a mut C,
    /// Otherwise it is dropped by a panic, in which no hook may run. A `Cell` would not be `Send`.
    is_suspended: &'a AtomicBool,
}

impl<M: Hooks<C>, L: Storage<M>, C: ?Sized> Drop for Cancellable<'_, M, L, C> {
    fn drop(&mut self) {
        if M::HAS_SCRIPTS && self.is_suspended.load(Relaxed) {
            self.mending.0.abandon_scripts(self.cx, Status::Changed);
        }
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
        let Some(index) = self.find_to_drive::<S>() else { return Ok(None) };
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
