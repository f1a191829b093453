//! Carries out any plan. All states share this code, which keeps a program linear in its states.

use crate::engine::moves::{Cause, hook};
use crate::engine::plan::{Plan, Then};
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::machine::Machine;
use crate::private::hooks::Hooks;
use crate::private::results::{Deliver, unexpected_result};
use crate::private::step::Step;
use crate::private::variant::{Variant, wrap};
use crate::status::Status;
use crate::transition::TransitionKind as Kind;

impl<M: Machine, L: Slots<M>> Engine<M, L> {
    /// Applies the transition of the state at `index`, and those of the states that get a result.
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
        let mut status = Status::Unchanged;
        while let Some(plan) = &mut self.plan(index, step) {
            let result = self.execute(cx, plan, &mut []);
            status = if self.slots.is_empty() { Status::Finished } else { Status::Changed };
            let Some(result) = result else { break };
            index = self.slots.depth() - 1;
            step = self.deliver(cx, result)?;
        }
        Ok(status)
    }

    /// Carries out a plan of the host's, if there is anything to do.
    pub(crate) fn execute_for_host<C: ?Sized>(
        &mut self,
        cx: &mut C,
        mut plan: Option<Plan<M>>,
        target: &mut [Option<M>],
    ) -> Status
    where
        M: Hooks<C>,
    {
        let status = match plan.as_mut().map(|plan| self.execute(cx, plan, target)) {
            None => Status::Unchanged,
            Some(None) => Status::Changed,
            Some(Some(_)) => unexpected_result(),
        };
        if self.slots.depth() == 0 { Status::Finished } else { status }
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

    /// Returns the result that is then due to the top state.
    #[inline]
    fn execute<C: ?Sized>(
        &mut self,
        cx: &mut C,
        plan: &mut Plan<M>,
        target: &mut [Option<M>],
    ) -> Option<M::StepPayload>
    where
        M: Hooks<C>,
    {
        while self.slots.depth() > plan.keep {
            hook!(exit, self, cx);
            self.remove_for(cx, plan);
        }
        if !plan.enters() {
            self.settle(cx, plan);
            self.report(cx, plan.cause, false);
            return plan.result();
        }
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
        None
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

    /// Ends a plan that enters nothing, once its states have left.
    #[inline]
    pub(crate) fn settle<C: ?Sized>(&mut self, cx: &mut C, plan: &mut Plan<M>)
    where
        M: Hooks<C>,
    {
        hook!(resume, self, cx);
        if let Then::LeaveOutput(output) = &mut plan.then {
            output.take().into_iter().for_each(|output| self.slots.keep_output(output));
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
        let (receiver, below) = self.slots.split_top();
        M::deliver(receiver, cx, result, below)
    }
}
