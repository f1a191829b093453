//! Carries out any plan, whole or a hook at a time. All states share this code, which keeps a
//! program linear in its states.

use crate::bounds::Initial;
use crate::engine::moves::Hook;
use crate::machine::{Extras, Handle, Machine, Plan, Stack, Storage};
use crate::plan::{Cause, Conversion, Stage, Then};
use crate::presence::Presence;
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::slots::Slots;
use crate::status::Status;
use crate::step::Step;
use crate::transition::{Progress, TransitionKind as Kind};
use crate::variant::wrap;

/// A result, and the index of the state that gets it.
pub(crate) type Due<M> = (usize, <M as Machine>::StepPayload);

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Goes on to the end and returns `None`. If `STEPPED`, it stops after each hook and report.
    ///
    /// This is the one statement of which hook runs when. `target` is that of a navigation, and
    /// `shift` hears from which index up the states move, and by how much.
    #[inline]
    pub(crate) fn advance<const STEPPED: bool, C: ?Sized>(
        &mut self,
        plan: &mut Plan<M>,
        cx: &mut C,
        target: &mut [Option<M>],
        mut shift: impl FnMut(usize, isize),
    ) -> Option<Progress<M::Id>>
    where
        M: Hooks<C>,
    {
        // Runs a hook of the highest state that the plan has not passed.
        macro_rules! hook {
            ($hook:ident, $progress:ident, then $stage:expr) => {
                let index = self.end(plan) - 1;
                self.hook(Hook::$hook, index, cx);
                plan.stage = $stage;
                if STEPPED {
                    return self.id_at(index).map(Progress::$progress);
                }
            };
        }
        while !matches!(plan.stage, Stage::Done | Stage::Refused) {
            if M::HAS_GUARDS && plan.stage == Stage::Ask {
                self.ask(plan, cx, target);
                continue;
            }
            if plan.stage == Stage::Start {
                self.descend(plan);
                let top_is_covered = self.end(plan) == plan.keep && plan.arrivals > 0;
                plan.stage = if top_is_covered {
                    self.covering(plan)
                } else {
                    self.leaving_or_arriving(plan)
                };
            }
            while matches!(plan.stage, Stage::Exit | Stage::Remove) {
                if plan.stage == Stage::Exit {
                    hook!(Exit, Exiting, then Stage::Remove);
                }
                shift(self.end(plan), -1);
                self.remove(plan, cx);
                plan.stage = self.leaving_or_arriving(plan);
            }
            if plan.stage == Stage::Resume {
                hook!(Resume, Resumed, then Stage::Report);
            }
            if plan.stage == Stage::Pause {
                hook!(Pause, Paused, then Stage::Enter);
            }
            if plan.stage == Stage::Enter {
                shift(self.end(plan), 1);
                self.arrive(plan, target);
                hook!(Enter, Entered, then if self.runs_beneath(plan) { Stage::Report } else { Stage::Cover });
            }
            if plan.stage == Stage::Cover {
                hook!(Pause, Paused, then Stage::Report);
            }
            if let Then::LeaveOutput(output) = &mut plan.then {
                self.slots.extras_mut().replace_output(output.take());
            }
            let (cause, above) = (Self::cause_of_this_part(plan), Self::above(plan));
            let entered = plan.arrivals > 0 && !Self::is_popping(plan);
            self.report(cx, || self.transition(cause, entered, above));
            self.go_on(plan);
            if STEPPED {
                return Some(Progress::Applied(self.transition(cause, entered, above)));
            }
        }
        None
    }

    /// Whether the highest state that the plan has not passed is one that runs.
    #[inline]
    fn runs_beneath(&self, plan: &Plan<M>) -> bool {
        Self::above(plan) == 0 && self.presence() != Presence::Covered
    }

    #[inline]
    fn covering(&self, plan: &Plan<M>) -> Stage {
        if self.runs_beneath(plan) && !self.is_finished() { Stage::Pause } else { Stage::Enter }
    }

    #[inline]
    fn leaving_or_arriving(&self, plan: &Plan<M>) -> Stage {
        match () {
            () if self.end(plan) > plan.afloat.floor => Stage::Exit,
            () if plan.arrivals > 0 && !Self::is_popping(plan) => Stage::Enter,
            () if self.runs_beneath(plan) && !self.is_finished() => Stage::Resume,
            () => Stage::Report,
        }
    }

    /// Whether the states that are leaving lie above an interrupt that stays.
    #[inline(always)]
    fn is_popping(plan: &Plan<M>) -> bool {
        M::HAS_INTERRUPTS && plan.afloat.popping.is_some()
    }

    #[inline]
    fn cause_of_this_part(plan: &Plan<M>) -> Cause<M::Id> {
        match Self::is_popping(plan) {
            true => Cause { kind: Kind::Pop, from: plan.afloat.popping, by_host: false },
            false => plan.cause,
        }
    }

    /// Takes off the state whose exit hook has run.
    #[inline]
    fn remove<C: ?Sized>(&mut self, plan: &mut Plan<M>, cx: &mut C)
    where
        M: Hooks<C>,
    {
        let (index, above) = (self.end(plan) - 1, Self::above(plan));
        if self.question() == Some(index) {
            self.close_question(matches!(plan.then, Then::Unpark));
        }
        self.raise(above);
        let mut take_off = |stack: &mut Self| match plan.then {
            Then::EnterConverted(Conversion(_, convert)) if index == plan.keep => {
                plan.then = Then::Enter(stack.slots.take().map(convert));
            }
            _ => stack.retire_top(cx, Self::cause_of_this_part(plan).kind),
        };
        if index == 0 && above > 0 { self.without_a_bottom(take_off) } else { take_off(self) }
    }

    #[inline]
    fn arrive(&mut self, plan: &mut Plan<M>, target: &mut [Option<M>]) {
        let (index, extras) = (self.end(plan), self.slots.extras_mut());
        extras.replace_output(None);
        let state = match (&mut plan.then, extras.parked_mut()) {
            (Then::Ask(question, guard), Some(parked)) => {
                parked.asking = Some((*guard, index));
                question.take()
            }
            (Then::EnterParkedTarget, Some(parked)) => parked.target.take(),
            (Then::Enter(state), _) => state.take(),
            (Then::EnterPath(path), _) => M::take_from_payload(path),
            _ => target[index].take(),
        };
        self.insert(state.expect("the plan has counted its states"), Self::above(plan));
    }

    /// What follows a report.
    #[inline]
    fn go_on(&mut self, plan: &mut Plan<M>) {
        plan.stage = Stage::Done;
        if Self::is_popping(plan) {
            plan.stage = Stage::Start;
        } else if plan.arrivals > 1 {
            // Any further state comes as a push by the one before it.
            let kind = if plan.cause.kind == Kind::Navigate { Kind::Navigate } else { Kind::Push };
            (plan.cause.kind, plan.cause.from) = (kind, self.id_at(self.end(plan) - 1));
            (plan.arrivals, plan.stage) = (plan.arrivals - 1, self.covering(plan));
        } else if let (Then::Unpark, Some(parked)) =
            (&plan.then, self.slots.extras_mut().parked_mut())
        {
            parked.plan.take().into_iter().for_each(|parked| *plan = parked);
        }
    }

    /// The result that is due once a plan is done.
    #[inline]
    pub(crate) fn due(&self, plan: &mut Plan<M>) -> Option<Due<M>> {
        let (Stage::Done, Then::Resume(result)) = (plan.stage, &mut plan.then) else { return None };
        result.take().map(|result| (self.receiver(plan), result))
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
        match &mut self.plan(index, step) {
            Ok(plan) => {
                *status = self.execute(cx, plan, &mut []);
                return self.due(plan);
            }
            Err(Status::Refused) => *status = Status::Refused,
            Err(_) => {}
        }
        None
    }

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
        while let Some((receiver, result)) = self.carry_out(index, cx, step, &mut status) {
            let (state, below) = self.split_slot(receiver);
            (index, step) = (receiver, M::deliver(state, cx, result, below)?);
        }
        Ok(status)
    }

    #[inline]
    pub(crate) fn execute<C: ?Sized>(
        &mut self,
        cx: &mut C,
        plan: &mut Plan<M>,
        target: &mut [Option<M>],
    ) -> Status
    where
        M: Hooks<C>,
    {
        self.advance::<false, C>(plan, cx, target, |_, _| {});
        match plan.stage {
            Stage::Refused if M::HAS_GUARDS => Status::Refused,
            _ if self.is_finished() => Status::Finished,
            _ => Status::Changed,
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
    let (mut stack, cause) =
        (Stack::<M, L>::default(), Cause { kind: Kind::Start, from: None, by_host: true });
    stack.insert(wrap(initial), 0);
    stack.hook(Hook::Enter, 0, cx);
    stack.report(cx, || stack.transition(cause, true, 0));
    Handle(stack)
}
