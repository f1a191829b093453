//! Carries out any plan, whole or a hook at a time. All states share this code, which keeps a
//! program linear in its states.

use crate::bounds::Initial;
use crate::engine::moves::{Cause, hook};
use crate::engine::plan::{Plan, Stage, Then};
use crate::machine::{Extras, Handle, Machine, Stack, Storage};
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::status::Status;
use crate::step::Step;
use crate::transition::{Progress, TransitionKind as Kind};
use crate::variant::wrap;

impl<M: Machine> Plan<M> {
    /// Goes on to the end and returns `None`. If `STEPPED`, it stops after each hook and report.
    ///
    /// This is the one statement of which hook runs when. `target` is that of a navigation.
    #[inline]
    pub(crate) fn advance<const STEPPED: bool, C: ?Sized>(
        &mut self,
        stack: &mut Stack<M, impl Storage<M>>,
        cx: &mut C,
        target: &mut [Option<M>],
    ) -> Option<Progress<M::Id>>
    where
        M: Hooks<C>,
    {
        macro_rules! go_on {
            ($stage:expr, $progress:expr) => {
                self.stage = $stage;
                if STEPPED {
                    if let Some(progress) = $progress {
                        return Some(progress);
                    }
                }
            };
        }
        while self.stage != Stage::Done {
            if self.stage == Stage::Exit {
                hook!(exit, stack, cx);
                go_on!(Stage::Remove, stack.top_id().map(Progress::Exiting));
            }
            if self.stage == Stage::Remove {
                self.remove(stack, cx);
                if stack.depth() > self.keep {
                    self.stage = Stage::Exit;
                    continue;
                }
                self.stage = if self.arrivals == 0 { Stage::Resume } else { Stage::Enter };
            }
            if self.stage == Stage::Resume {
                hook!(resume, stack, cx);
                if let Then::LeaveOutput(output) = &mut self.then {
                    stack.slots.extras_mut().replace_output(output.take());
                }
                go_on!(Stage::Report, stack.top_id().map(Progress::Resumed));
            }
            if self.stage == Stage::Pause {
                hook!(pause, stack, cx);
                go_on!(Stage::Enter, stack.top_id().map(Progress::Paused));
            }
            if self.stage == Stage::Enter {
                stack.slots.extras_mut().replace_output(None);
                let state = self.arrival(stack.depth(), target);
                stack.slots.push(state.expect("the plan has counted its states"));
                hook!(enter, stack, cx);
                go_on!(Stage::Report, stack.top_id().map(Progress::Entered));
            }
            let (cause, entered) = (self.cause, self.arrivals > 0);
            stack.report(cx, cause, entered);
            let next = if self.arrivals > 1 { self.continue_from(stack) } else { Stage::Done };
            go_on!(next, Some(Progress::Applied(stack.transition(cause, entered))));
        }
        None
    }

    #[inline]
    fn remove<C: ?Sized>(&mut self, stack: &mut Stack<M, impl Storage<M>>, cx: &mut C)
    where
        M: Hooks<C>,
    {
        match self.then {
            Then::EnterConverted(convert) if stack.depth() == self.keep + 1 => {
                self.then = Then::Enter(stack.slots.take().map(convert));
            }
            _ => stack.remove(cx, self.cause.kind),
        }
    }

    /// The next state to enter on a stack that is now `depth` deep.
    #[inline]
    fn arrival(&mut self, depth: usize, target: &mut [Option<M>]) -> Option<M> {
        match &mut self.then {
            Then::Enter(state) => state.take(),
            Then::EnterPath(path) => M::take_from_payload(path),
            _ => target.get_mut(depth)?.take(),
        }
    }

    /// Any further state comes as a push by the one before it.
    #[inline]
    fn continue_from(&mut self, stack: &Stack<M, impl Storage<M>>) -> Stage {
        let kind = if self.cause.kind == Kind::Navigate { Kind::Navigate } else { Kind::Push };
        (self.cause.kind, self.cause.from) = (kind, stack.top_id());
        self.arrivals -= 1;
        Stage::Pause
    }

    /// The result that is due to the top state, once the plan is done.
    #[inline]
    pub(crate) fn result(&mut self) -> Option<M::StepPayload> {
        if let Then::Resume(result) = &mut self.then { result.take() } else { None }
    }

    /// The index of the state whose exit hook has run, until it is removed.
    pub(crate) fn exited(&self, stack: &Stack<M, impl Storage<M>>) -> Option<usize> {
        (self.stage == Stage::Remove).then(|| stack.depth() - 1)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.stage == Stage::Done && !matches!(self.then, Then::Resume(Some(_)))
    }

    pub(crate) fn awaits_report(&self) -> bool {
        self.stage == Stage::Report
    }

    /// Makes a plan whose state has exited go on as the host's `quit`.
    pub(crate) fn turn_into(&mut self, quit: Self) {
        *self = Self { stage: self.stage, ..quit };
    }
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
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
            plan.advance::<false, C>(self, cx, &mut []);
            status = if self.is_finished() { Status::Finished } else { Status::Changed };
            let Some(result) = plan.result() else { break };
            index = self.depth() - 1;
            step = self.deliver(cx, result)?;
        }
        Ok(status)
    }

    /// Carries out a plan of the host's, if there is anything to do.
    pub(crate) fn execute_for_host<C: ?Sized>(
        &mut self,
        cx: &mut C,
        plan: Option<Plan<M>>,
        target: &mut [Option<M>],
    ) -> Status
    where
        M: Hooks<C>,
    {
        let done = plan.map(|mut plan| plan.advance::<false, C>(self, cx, target));
        match done {
            _ if self.is_finished() => Status::Finished,
            Some(_) => Status::Changed,
            None => Status::Unchanged,
        }
    }
}

/// A new stack, whose first state needs no plan.
#[inline]
#[doc(hidden)]
pub fn start<M: Hooks<C>, L: Storage<M>, C: ?Sized, const HAS_CONTEXT: bool>(
    cx: &mut C,
    initial: impl Initial<M>,
) -> Handle<Stack<M, L>, HAS_CONTEXT> {
    let mut stack = Stack::<M, L>::default();
    stack.slots.push(wrap(initial));
    hook!(enter, stack, cx);
    stack.report(cx, Cause { kind: Kind::Start, from: None, by_host: true }, true);
    Handle(stack)
}
