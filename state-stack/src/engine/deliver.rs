//! Runs a whole call of the host: each plan, and then the user's code that it has made due, whose
//! transition is the next plan.

use core::mem;

use crate::bounds::Initial;
use crate::engine::moves::Hook;
use crate::machine::{Handle, Machine, Plan, Stack, Storage, Target};
use crate::plan::{Cause, Stage, Then};
use crate::private::futures::DeliverAsync;
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::status::Status;
use crate::step::Step;
use crate::transition::TransitionKind as Kind;
use crate::variant::wrap;

/// What the state at `index` does next. It goes on from a call if there is a frame, gets a result in
/// `on_return` if there is only that, and otherwise is a script that starts.
pub(crate) struct Due<M: Machine> {
    pub(crate) index: usize,
    pub(crate) frame: Option<M::StepPayload>,
    pub(crate) result: Option<M::StepPayload>,
}

/// If it is dropped, as in a panic, it takes off what the call has left half done.
pub(crate) struct Mending<'a, M: Machine, L: Storage<M>>(pub(crate) &'a mut Stack<M, L>);

impl<M: Machine, L: Storage<M>> Drop for Mending<'_, M, L> {
    #[inline]
    fn drop(&mut self) {
        if M::HAS_CALLS || M::HAS_SCRIPTS {
            self.0.drop_unanswerable_calls();
            self.0.drop_stranded_scripts();
        }
    }
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// The index of the script that a plan has entered last, or of the caller that it has answered.
    #[inline]
    fn goes_on_at(&self, plan: &Plan<M>) -> Option<usize> {
        if !M::HAS_CALLS && !M::HAS_SCRIPTS {
            return None;
        }
        let index = self.end(plan).checked_sub(1)?;
        (if plan.arrivals > 0 { self.has_script_at(index) } else { self.is_answered(index) })
            .then_some(index)
    }

    fn is_answered(&self, index: usize) -> bool {
        self.waits(index) && !self.is_under_its_callee(index)
    }

    /// Of a plan that is done.
    #[inline]
    pub(crate) fn has_due(&self, plan: &Plan<M>) -> bool {
        matches!(plan.then, Then::Resume(Some(_))) || self.goes_on_at(plan).is_some()
    }

    #[inline]
    pub(crate) fn due(&mut self, plan: &mut Plan<M>) -> Option<Due<M>> {
        if plan.stage != Stage::Done {
            return None;
        }
        let result = if let Then::Resume(result) = &mut plan.then { result.take() } else { None };
        match self.goes_on_at(plan) {
            Some(index) => Some(Due { index, frame: self.take_frame_under(index + 1), result }),
            None => {
                result.map(|it| Due { index: self.receiver(plan), frame: None, result: Some(it) })
            }
        }
    }

    #[inline]
    pub(crate) fn deliver<C: ?Sized, E>(&mut self, cx: &mut C, due: Due<M>) -> Result<Step<M>, E>
    where
        M: Deliver<C, E>,
    {
        let (state, below) = self.split_slot(due.index);
        match (due.frame, due.result) {
            (None, Some(result)) => M::deliver(state, cx, result, below),
            (frame, result) => M::go_on(state, cx, frame, result, below),
        }
    }

    pub(crate) async fn deliver_async<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        due: Due<M>,
    ) -> Result<Step<M>, E>
    where
        M: DeliverAsync<C, E>,
    {
        let (state, below) = self.split_slot(due.index);
        match (due.frame, due.result) {
            (None, Some(result)) => M::deliver(state, cx, result, below).await,
            (frame, result) => M::go_on(state, cx, frame, result, below).await,
        }
    }

    /// Carries out the transition of the state at `index`, and notes in `status` how the call stands.
    #[inline]
    pub(crate) fn carry_out<C: ?Sized>(
        &mut self,
        index: usize,
        cx: &mut C,
        step: Step<M>,
        status: &mut Status,
    ) -> Option<Due<M>>
    where
        M: Hooks<C>,
    {
        self.adopt(index, cx);
        match &mut self.plan(index, step) {
            Ok(plan) => {
                *status = self.execute(cx, plan, None);
                return self.due(plan);
            }
            Err(Status::Refused) => *status = Status::Refused,
            Err(_) => {}
        }
        None
    }

    /// Lets the scripts leave whose last transition came to nothing, and gives the status after that.
    #[cold]
    pub(crate) fn abandon_scripts<C: ?Sized>(&mut self, cx: &mut C, status: Status) -> Status
    where
        M: Hooks<C>,
    {
        while let Some(plan) = &mut self.plan_abandoning() {
            self.execute(cx, plan, None);
        }
        if self.is_finished() { Status::Finished } else { status }
    }

    /// Ends a call. Only an error, a refusal or a question that has closed can have stranded a script.
    #[inline(always)]
    pub(crate) fn settle<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        outcome: Result<Status, E>,
        was_asking: bool,
    ) -> Result<Status, E>
    where
        M: Hooks<C>,
    {
        match outcome {
            Ok(status) if M::HAS_SCRIPTS && (was_asking || status == Status::Refused) => {
                Ok(self.abandon_scripts(cx, status))
            }
            Err(error) if M::HAS_SCRIPTS => {
                self.abandon_scripts(cx, Status::Changed);
                Err(error)
            }
            outcome => outcome,
        }
    }

    /// Runs a call of the host, and leaves a stack that the graph allows however that ends.
    #[inline(always)]
    fn whole_call<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        call: impl FnOnce(&mut Self, &mut C) -> Result<Status, E>,
    ) -> Result<Status, E>
    where
        M: Hooks<C>,
    {
        if !M::HAS_CALLS && !M::HAS_SCRIPTS {
            return call(self, cx);
        }
        let (was_asking, mending) = (self.is_asking(), Mending(self));
        let outcome = call(mending.0, cx);
        let outcome = mending.0.settle(cx, outcome, was_asking);
        mem::forget(mending);
        outcome
    }

    /// Applies the transition of the state at `index`, and all that follows from it.
    #[inline(never)]
    pub(crate) fn apply_planned<C: ?Sized, E>(
        &mut self,
        mut index: usize,
        cx: &mut C,
        mut step: Step<M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        self.whole_call(cx, |stack, cx| {
            let mut status = Status::Unchanged;
            while let Some(due) = stack.carry_out(index, cx, step, &mut status) {
                (index, step) = (due.index, stack.deliver(cx, due)?);
            }
            Ok(status)
        })
    }

    /// Carries out a plan of the host's, after which only an initial script can be due.
    #[inline]
    pub(crate) fn apply_for_host<C: ?Sized>(
        &mut self,
        cx: &mut C,
        plan: &mut Plan<M>,
        target: Target<'_, M>,
    ) -> Status
    where
        M: Hooks<C>,
    {
        let Ok::<_, core::convert::Infallible>(status) = self.whole_call(cx, |stack, cx| {
            let status = stack.execute(cx, plan, target);
            let due = if M::HAS_SCRIPTS { stack.due(plan) } else { None };
            Ok(stack.run_initial_scripts(cx, due, status))
        });
        status
    }

    /// These, and the scripts that they lead to, neither fail nor await.
    #[inline]
    fn run_initial_scripts<C: ?Sized>(
        &mut self,
        cx: &mut C,
        mut due: Option<Due<M>>,
        mut status: Status,
    ) -> Status
    where
        M: Hooks<C>,
    {
        while let Some(Due { index, frame, result }) = due.filter(|_| M::HAS_SCRIPTS) {
            let (state, below) = self.split_slot(index);
            let step = M::go_on_at_once(state, cx, frame, result, below);
            due = self.carry_out(index, cx, step, &mut status);
        }
        status
    }
}

/// A new stack, whose first state needs no plan.
#[inline]
#[doc(hidden)]
pub fn start<M: Hooks<C>, L: Storage<M>, C: ?Sized, const HAS_CONTEXT: bool>(
    cx: &mut C,
    initial: impl Initial<M>,
) -> Handle<Stack<M, L>, HAS_CONTEXT> {
    let (mut stack, cause) =
        (Stack::<M, L>::default(), Cause { kind: Kind::Start, from: None, by_host: true });
    stack.insert(wrap(initial), 0);
    stack.hook(Hook::Enter, 0, cx);
    stack.report(cx, || stack.transition(cause, true, 0));
    if M::HAS_SCRIPTS && stack.has_script_at(0) {
        let start = Due { index: 0, frame: None, result: None };
        let status = stack.run_initial_scripts(cx, Some(start), Status::Changed);
        stack.abandon_scripts(cx, status);
    }
    Handle(stack)
}
