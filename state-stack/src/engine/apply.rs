//! Where dispatch hands over a state's transition.
//!
//! The top state's stay, push, call, pop and replace take a short cut. It is inlined into each arm of a
//! dispatch, where the optimiser sees which of them the state returned.

use core::convert::Infallible;

use crate::engine::moves::{Hook, is_tested};
use crate::machine::{Extras, Frames, Machine, Stack, State, Storage};
use crate::next::{Next, step};
use crate::plan::Cause;
use crate::presence::Presence;
use crate::private::hooks::Hooks;
use crate::private::messages::FromMachineError;
use crate::private::results::Deliver;
use crate::slots::Beneath;
use crate::status::Status;
use crate::step::Step;
use crate::transition::TransitionKind as Kind;
use crate::variant::another_state;

/// `?`, without its two calls and their copies in an unoptimised build.
macro_rules! may_fail {
    ($outcome:expr) => {
        match $outcome {
            Ok::<_, E>(value) => value,
            Err(error) => return Err(error.into()),
        }
    };
}

/// Runs a hook on the top state. As a macro, it costs nothing in a debug build with no hooks.
macro_rules! hook {
    ($hook:ident $name:ident, $stack:ident, $cx:ident) => {
        if (M::HAS_HOOKS || M::HAS_NESTED) && !$stack.slots.is_empty() {
            if M::HOOKS_TAKE_BELOW || M::HAS_NESTED {
                $stack.hook(Hook::$hook, $stack.depth() - 1, $cx);
            } else if let Some(top) = $stack.slots.top_slot() {
                M::$name(top, $cx, Beneath { slots: &mut [], passed_over: 0..0 });
            }
        }
    };
}

/// Applies the top state's transition, in a machine whose `on_return` cannot fail.
#[inline(always)]
pub fn apply<S: State<M>, M: Hooks<C> + Deliver<C>, C: ?Sized>(
    stack: &mut Stack<M, impl Storage<M>>,
    cx: &mut C,
    next: Next<S, M>,
) -> Status {
    if let (Step::Stay, false) = (&next.step, M::HAS_NESTED) {
        return Status::Unchanged;
    }
    let Ok::<_, Infallible>(status) = stack.apply_on_top(cx, next);
    status
}

#[inline(always)]
pub fn try_apply<S: State<M>, M: Hooks<C> + Deliver<C, E>, C: ?Sized, E, F: FromMachineError<E>>(
    stack: &mut Stack<M, impl Storage<M>>,
    cx: &mut C,
    next: Next<S, M>,
) -> Result<Status, F> {
    if let (Step::Stay, false) = (&next.step, M::HAS_NESTED) {
        return Ok(Status::Unchanged);
    }
    Ok(may_fail!(stack.apply_on_top(cx, next)))
}

/// Applies the transition of the state at `index`, if that took a bubbled call.
#[inline]
pub fn apply_bubbled<S: State<M>, M: Hooks<C> + Deliver<C>, C: ?Sized>(
    stack: &mut Stack<M, impl Storage<M>>,
    index: usize,
    cx: &mut C,
    next: Option<Next<S, M>>,
) -> Option<Status> {
    let Ok::<_, Infallible>(status) =
        try_apply_bubbled::<_, _, _, Infallible, _>(stack, index, cx, next);
    status
}

#[inline]
pub fn try_apply_bubbled<S, M, C: ?Sized, E, F: FromMachineError<E>>(
    stack: &mut Stack<M, impl Storage<M>>,
    index: usize,
    cx: &mut C,
    next: Option<Next<S, M>>,
) -> Result<Option<Status>, F>
where
    S: State<M>,
    M: Hooks<C> + Deliver<C, E>,
{
    Ok(match next.map(step) {
        None => None,
        Some(Step::Stay) if !M::HAS_NESTED => Some(Status::Unchanged),
        Some(step) => Some(may_fail!(stack.apply_planned(index, cx, step))),
    })
}

/// Keeps a branch from becoming arithmetic. Every `Status` is then a constant, and the caller's
/// test of it folds away.
#[cold]
#[inline(never)]
fn rarely() {}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// A function of its own, so that in an unoptimised build a stay does not pay for its drop flags.
    #[inline(always)]
    fn apply_on_top<S: State<M>, C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        next: Next<S, M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let (mut result, mut frame) = (None, None);
        let mut status = may_fail!(self.short_cut(cx, step(next), &mut result, &mut frame));
        if S::HAS_RESULT || M::HAS_CALLS {
            loop {
                let answer = if M::HAS_CALLS && frame.is_some() {
                    let (caller, below) = self.split_top();
                    may_fail!(M::go_on(caller, cx, frame.take(), result.take(), below))
                } else if let Some(result) = result.take() {
                    let (receiver, below) = self.split_top();
                    may_fail!(M::deliver(receiver, cx, result, below))
                } else {
                    break;
                };
                status = match may_fail!(self.short_cut(cx, answer, &mut result, &mut frame)) {
                    Status::Unchanged => Status::Changed,
                    status => status,
                };
            }
        }
        Ok(status)
    }

    /// Applies a step of the top state, whose type is not known.
    #[inline]
    pub(crate) fn apply_any<C: ?Sized, E>(&mut self, cx: &mut C, step: Step<M>) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        if matches!(step, Step::PopWith(_)) || self.waits(self.depth().wrapping_sub(2)) {
            return self.apply_planned(self.depth() - 1, cx, step);
        }
        self.short_cut(cx, step, &mut None, &mut None)
    }

    /// Does what the plan of a common step would, and leaves any result in `due`, and the frame of a
    /// caller that is to go on in `frame`.
    #[inline(always)]
    fn short_cut<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        step: Step<M>,
        due: &mut Option<M::StepPayload>,
        frame: &mut Option<M::StepPayload>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        if M::HAS_NESTED {
            self.adopt(self.depth() - 1, cx);
        }
        let is_observed = const { M::OBSERVED || cfg!(feature = "tracing") };
        let from = if is_observed { self.top_id() } else { None };
        let is_limited = M::HAS_LIMITS
            && step.state().is_some_and(|new| M::limit_of_id(M::id_of(new)).is_some());
        let has_a_script = M::HAS_SCRIPTS && self.leads_to_a_script(&step);
        // As a macro, it is tested only in the arms that move.
        macro_rules! is_plain {
            () => {
                !M::HAS_GUARDS
                    && (!L::Extras::IS_INNER
                        || (!cfg!(feature = "__host") && self.presence() == Presence::Running))
                    && !is_tested()
                    && !(M::HAS_SCRIPTS && has_a_script)
            };
        }
        let (kind, status) = match step {
            Step::Stay => return Ok(Status::Unchanged),
            Step::Push(state) if !is_limited && is_plain!() => {
                hook!(Pause pause, self, cx);
                if L::Extras::KEEPS_TALLIES {
                    self.insert(state, 0)
                } else {
                    self.slots.push(state)
                }
                hook!(Enter enter, self, cx);
                (Kind::Push, Status::Changed)
            }
            Step::Call(mut call) if M::HAS_CALLS && is_plain!() => {
                hook!(Pause pause, self, cx);
                let (caller, Some(state)) = (self.depth() - 1, M::take_from_payload(&mut call))
                else {
                    another_state()
                };
                self.insert(state, 0);
                self.slots.frames_mut().put(caller, call);
                hook!(Enter enter, self, cx);
                (Kind::Push, Status::Changed)
            }
            Step::Replace(state)
                if !M::RETIRES && !L::Extras::KEEPS_TALLIES && !is_limited && is_plain!() =>
            {
                hook!(Exit exit, self, cx);
                *self.slots.top_slot() = Some(state);
                hook!(Enter enter, self, cx);
                (Kind::Replace, Status::Changed)
            }
            Step::Pop if is_plain!() => {
                self.pop_top(cx, Kind::Pop, frame);
                if self.slots.depth() == 0 {
                    rarely();
                    (Kind::Pop, Status::Finished)
                } else {
                    (Kind::Pop, Status::Changed)
                }
            }
            Step::Back if is_plain!() => {
                if self.slots.depth() == 1 {
                    return Ok(Status::Unchanged);
                }
                self.pop_top(cx, Kind::Pop, frame);
                (Kind::Pop, Status::Changed)
            }
            Step::PopWith(result) if !M::HAS_INTERRUPT_RESULTS && is_plain!() => {
                self.pop_top(cx, Kind::PopWith, frame);
                *due = Some(result);
                (Kind::PopWith, Status::Changed)
            }
            _ => return self.apply_planned(self.depth() - 1, cx, step),
        };
        if is_observed {
            let entered = matches!(kind, Kind::Push | Kind::Replace);
            Self::observe(cx, self.transition(Cause { kind, from, by_host: false }, entered, 0));
        }
        Ok(status)
    }

    /// Whether a script would run after the top state's step.
    #[inline(always)]
    fn leads_to_a_script(&self, step: &Step<M>) -> bool {
        match step {
            Step::Pop | Step::PopWith(_) | Step::Back => {
                self.has_script_at(self.depth().wrapping_sub(2))
            }
            Step::Call(call) => M::calls_a_script(call),
            _ => step.state().is_some_and(M::is_script),
        }
    }

    #[inline(always)]
    fn pop_top<C: ?Sized>(&mut self, cx: &mut C, kind: Kind, frame: &mut Option<M::StepPayload>)
    where
        M: Hooks<C>,
    {
        hook!(Exit exit, self, cx);
        // A panic must not leave the frame behind. Where there can be none, it is quicker to take it last.
        let may_panic = const { M::RETIRES || core::mem::needs_drop::<M>() };
        if M::HAS_CALLS && may_panic {
            *frame = self.take_frame_under(self.depth() - 1);
        }
        if L::Extras::KEEPS_TALLIES {
            self.raise(0);
        }
        self.retire_top(cx, kind);
        if M::HAS_CALLS && !may_panic {
            *frame = self.take_frame_under(self.depth());
        }
        hook!(Resume resume, self, cx);
    }
}
