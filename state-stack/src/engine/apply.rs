//! Carries out transitions.
//!
//! [`Engine::execute`] can carry out any plan, and all states share it, which keeps the code linear
//! in the states. The plans for the top state's stay, push, pop and replace are also written out,
//! and inlined into each dispatch arm, where the optimiser sees which one the state returned.

use core::convert::Infallible;

use crate::engine::moves::{Cause, hook, is_watched};
use crate::engine::plan::{Plan, Then};
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::machine::Machine;
use crate::next::{Next, step};
use crate::private::hooks::Hooks;
use crate::private::messages::FromMachineError;
use crate::private::results::{Deliver, unexpected_result};
use crate::private::step::Step;
use crate::private::variant::{Variant, wrap};
use crate::status::Status;
use crate::transition::TransitionKind as Kind;

/// What is left to do after one transition.
pub(crate) enum Flow<R> {
    Done(Status),
    Deliver(R),
}

/// Keeps a branch from becoming arithmetic. Every `Status` is then a constant, and the caller's
/// test of it folds away.
#[cold]
#[inline(never)]
fn rarely() {}

/// Makes `$moves` as a transition of the top state, and reports it.
macro_rules! reported {
    ($engine:ident, $cx:ident, $kind:expr, entered: $entered:literal, $moves:block) => {
        let from = if is_watched!() { $engine.top_id() } else { None };
        $moves
        if is_watched!() {
            $engine.report($cx, Cause { kind: $kind, from, by_host: false }, $entered);
        }
    };
}

impl<M: Machine, L: Slots<M>> Engine<M, L> {
    /// Applies the top state's transition, in a machine whose `on_return` cannot fail.
    #[inline(always)]
    pub fn apply<S: Variant<M>, C: ?Sized>(&mut self, cx: &mut C, next: Next<S, M>) -> Status
    where
        M: Hooks<C> + Deliver<C>,
    {
        let Ok(status) = self.try_apply::<S, C, Infallible, Infallible>(cx, next);
        status
    }

    #[inline(always)]
    pub fn try_apply<S: Variant<M>, C: ?Sized, E, F: FromMachineError<E>>(
        &mut self,
        cx: &mut C,
        next: Next<S, M>,
    ) -> Result<Status, F>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        match self.perform(cx, step(next)) {
            Flow::Done(status) => Ok(status),
            Flow::Deliver(result) => Ok(self.cascade(cx, result)?),
        }
    }

    /// Applies the transition of the state at `index`, if that took a bubbled call.
    #[inline]
    pub fn apply_bubbled<S: Variant<M>, C: ?Sized>(
        &mut self,
        index: usize,
        cx: &mut C,
        next: Option<Next<S, M>>,
    ) -> Option<Status>
    where
        M: Hooks<C> + Deliver<C>,
    {
        let Ok(status) = self.apply_step_at::<C, Infallible>(index, cx, step(next?));
        Some(status)
    }

    #[inline]
    pub fn try_apply_bubbled<S: Variant<M>, C: ?Sized, E, F: FromMachineError<E>>(
        &mut self,
        index: usize,
        cx: &mut C,
        next: Option<Next<S, M>>,
    ) -> Result<Option<Status>, F>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let Some(next) = next else { return Ok(None) };
        Ok(Some(self.apply_step_at(index, cx, step(next))?))
    }

    /// Applies the transition of the state at `index`, which may be covered.
    #[inline]
    pub(crate) fn apply_step_at<C: ?Sized, E>(
        &mut self,
        index: usize,
        cx: &mut C,
        step: Step<M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let flow = match step {
            Step::Stay => return Ok(Status::Unchanged),
            step if index + 1 == self.slots.depth() => self.perform(cx, step),
            step => self.plan_and_execute(index, cx, step),
        };
        match flow {
            Flow::Done(status) => Ok(status),
            Flow::Deliver(result) => self.cascade(cx, result),
        }
    }

    #[inline]
    fn cascade<C: ?Sized, E>(&mut self, cx: &mut C, mut result: M::StepPayload) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        loop {
            let step = self.deliver(cx, result)?;
            match self.perform(cx, step) {
                Flow::Done(Status::Finished) => return Ok(Status::Finished),
                Flow::Done(_) => return Ok(Status::Changed),
                Flow::Deliver(next) => result = next,
            }
        }
    }

    #[inline(always)]
    pub(crate) fn deliver<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        result: M::StepPayload,
    ) -> Result<Step<M>, E>
    where
        M: Deliver<C, E>,
    {
        let Some((receiver, below)) = self.split_top() else { unexpected_result() };
        M::deliver(receiver, cx, result, below)
    }

    #[inline(always)]
    fn perform<C: ?Sized>(&mut self, cx: &mut C, step: Step<M>) -> Flow<M::StepPayload>
    where
        M: Hooks<C>,
    {
        Flow::Done(match step {
            Step::Stay => Status::Unchanged,
            Step::Push(state) if !(M::DECLARES_AT_MOST && is_limited(&state)) => {
                reported!(self, cx, Kind::Push, entered: true, {
                    hook!(pause, self, cx);
                    self.slots.push(state);
                    hook!(enter, self, cx);
                });
                Status::Changed
            }
            Step::Back if self.slots.depth() == 1 => Status::Unchanged,
            Step::Pop | Step::Back => self.pop(cx, Kind::Pop),
            Step::PopWith(result) => {
                self.pop(cx, Kind::PopWith);
                return Flow::Deliver(result);
            }
            Step::Replace(state) if !(M::RETIRES || M::DECLARES_AT_MOST && is_limited(&state)) => {
                reported!(self, cx, Kind::Replace, entered: true, {
                    hook!(exit, self, cx);
                    if let Some(slot) = self.slots.top_slot() {
                        *slot = Some(state);
                    }
                    hook!(enter, self, cx);
                });
                Status::Changed
            }
            step => return self.plan_and_execute(self.slots.depth() - 1, cx, step),
        })
    }

    #[inline(always)]
    fn pop<C: ?Sized>(&mut self, cx: &mut C, kind: Kind) -> Status
    where
        M: Hooks<C>,
    {
        reported!(self, cx, kind, entered: false, {
            hook!(exit, self, cx);
            self.remove(cx, kind);
            hook!(resume, self, cx);
        });
        if self.slots.depth() == 0 {
            rarely();
            return Status::Finished;
        }
        Status::Changed
    }

    #[inline(never)]
    fn plan_and_execute<C: ?Sized>(
        &mut self,
        index: usize,
        cx: &mut C,
        step: Step<M>,
    ) -> Flow<M::StepPayload>
    where
        M: Hooks<C>,
    {
        match self.plan(index, step) {
            Some(plan) => self.execute(cx, plan, &mut []),
            None => Flow::Done(Status::Unchanged),
        }
    }

    /// Enters the first state of a new stack, which needs no plan.
    #[inline]
    pub(crate) fn start<C: ?Sized>(&mut self, cx: &mut C, initial: impl Variant<M>)
    where
        M: Hooks<C>,
    {
        self.slots.push(wrap(initial));
        hook!(enter, self, cx);
        self.report(cx, Cause { kind: Kind::Start, from: None, by_host: true }, true);
    }

    /// Carries out a plan of the host's, which delivers no result.
    pub(crate) fn execute_for_host<C: ?Sized>(
        &mut self,
        cx: &mut C,
        plan: Option<Plan<M>>,
        target: &mut [Option<M>],
    ) -> Status
    where
        M: Hooks<C>,
    {
        match plan.map(|plan| self.execute(cx, plan, target)) {
            Some(Flow::Done(status)) => status,
            Some(Flow::Deliver(_)) => unexpected_result(),
            None if self.slots.depth() == 0 => Status::Finished,
            None => Status::Unchanged,
        }
    }

    #[inline]
    fn execute<C: ?Sized>(
        &mut self,
        cx: &mut C,
        mut plan: Plan<M>,
        target: &mut [Option<M>],
    ) -> Flow<M::StepPayload>
    where
        M: Hooks<C>,
    {
        while self.slots.depth() > plan.keep {
            hook!(exit, self, cx);
            self.remove_for(cx, &mut plan);
        }
        match plan.then {
            Then::Resume => self.resume(cx, plan.cause),
            Then::ResumeAndDeliver(result) => {
                self.resume(cx, plan.cause);
                return Flow::Deliver(result);
            }
            Then::LeaveOutput(output) => {
                self.slots.keep_output(output);
                self.report(cx, plan.cause, false);
            }
            _ => {
                while let Some(state) = plan.arrival(self.slots.depth(), target) {
                    if plan.pauses {
                        hook!(pause, self, cx);
                    }
                    let id = M::id_of(&state);
                    self.slots.push(state);
                    hook!(enter, self, cx);
                    self.report(cx, plan.cause, true);
                    plan.continue_from(Some(id));
                }
            }
        }
        Flow::Done(if self.slots.depth() == 0 { Status::Finished } else { Status::Changed })
    }

    /// Takes off the top state, whose exit hook has run, as a step of `plan`.
    #[inline]
    pub(crate) fn remove_for<C: ?Sized>(&mut self, cx: &mut C, plan: &mut Plan<M>)
    where
        M: Hooks<C>,
    {
        match plan.then {
            Then::EnterConverted(convert) if self.slots.depth() == plan.keep + 1 => {
                plan.then = Then::Enter(self.slots.take().map(convert));
            }
            _ => self.remove(cx, plan.cause.kind),
        }
    }

    #[inline]
    fn resume<C: ?Sized>(&mut self, cx: &mut C, cause: Cause<M::Id>)
    where
        M: Hooks<C>,
    {
        hook!(resume, self, cx);
        self.report(cx, cause, false);
    }
}

#[inline(always)]
fn is_limited<M: Machine>(state: &M) -> bool {
    M::at_most_of_id(M::id_of(state)).is_some()
}
