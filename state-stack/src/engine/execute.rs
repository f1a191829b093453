//! Carries out any plan, whole or a hook at a time. All states share this code, which keeps a
//! program linear in its states.

use crate::engine::moves::Hook;
use crate::machine::{Extras, Frames, Machine, Plan, Stack, Storage, Target};
use crate::plan::{Cause, Conversion, Stage, Then};
use crate::presence::Presence;
use crate::private::hooks::Hooks;
use crate::slots::Slots;
use crate::status::Status;
use crate::transition::{Progress, TransitionKind as Kind};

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
        mut target: Target<'_, M>,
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
                self.ask(plan, cx, &mut target);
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
                self.arrive(plan, &mut target);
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
        // A pop answers a call, and a replace hands it on.
        if M::HAS_CALLS
            && (index > plan.keep
                || !matches!(plan.cause.kind, Kind::Pop | Kind::PopWith | Kind::Replace))
        {
            self.take_frame_under(index);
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
    fn arrive(&mut self, plan: &mut Plan<M>, target: &mut Target<'_, M>) {
        let (index, extras) = (self.end(plan), self.slots.extras_mut());
        extras.replace_output(None);
        let (state, frame) = match (&mut plan.then, extras.parked_mut(), target) {
            (Then::Ask(question, guard), Some(parked), _) => {
                parked.asking = Some((*guard, index));
                (question.take(), None)
            }
            (Then::EnterParkedTarget, Some(parked), _) => {
                (parked.target.take(), parked.target.frames_mut().take(index.wrapping_sub(1)))
            }
            (Then::Enter(state), ..) => (state.take(), None),
            (Then::EnterPath(path), ..) => (M::take_from_payload(path), None),
            (Then::EnterCalled(call), ..) if M::HAS_CALLS => {
                (call.as_mut().and_then(M::take_from_payload), call.take())
            }
            (_, _, Some(target)) => {
                (target.slots.live_mut()[index].take(), target.take_frame_under(index))
            }
            _ => (None, None),
        };
        self.insert(state.expect("the plan has counted its states"), Self::above(plan));
        if let Some(frame) = frame {
            self.slots.frames_mut().put(index - 1, frame);
        }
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

    #[inline]
    pub(crate) fn execute<C: ?Sized>(
        &mut self,
        cx: &mut C,
        plan: &mut Plan<M>,
        target: Target<'_, M>,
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
