//! Where dispatch hands over a state's transition.
//!
//! The plans for the top state's stay, push, pop and replace are written out here, and inlined into
//! each dispatch arm, where the optimiser sees which one the state returned. They are macros because
//! an unoptimised build would copy the transition, at the size of the largest state, for each layer.

use core::convert::Infallible;

use crate::engine::moves::{Cause, hook, is_watched};
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::machine::Machine;
use crate::next::{Next, step};
use crate::private::hooks::Hooks;
use crate::private::messages::FromMachineError;
use crate::private::results::Deliver;
use crate::private::step::Step;
use crate::private::variant::Variant;
use crate::status::Status;
use crate::transition::TransitionKind as Kind;

/// Keeps a branch from becoming arithmetic. Every `Status` is then a constant, and the caller's
/// test of it folds away.
#[cold]
#[inline(never)]
fn rarely() {}

/// Makes `$moves` as a transition of the top state, and reports it.
macro_rules! reported {
    ($engine:ident, $cx:ident, $kind:expr, entered: $entered:literal, $moves:block) => {{
        let from = if is_watched!() { $engine.top_id() } else { None };
        $moves
        if is_watched!() {
            $engine.report($cx, Cause { kind: $kind, from, by_host: false }, $entered);
        }
    }};
}

macro_rules! pop {
    ($engine:ident, $cx:ident, $kind:expr) => {
        reported!($engine, $cx, $kind, entered: false, {
            hook!(exit, $engine, $cx);
            if M::RETIRES { $engine.remove($cx, $kind) } else { $engine.slots.pop() }
            hook!(resume, $engine, $cx);
        })
    };
}

/// A `match` on the top state's step: the status after a common one, or else one of `$arms`.
macro_rules! match_common {
    ($engine:ident, $cx:ident, $step:expr, unmoved: $unmoved:expr, $($arms:tt)*) => {{
        let is_limited = M::DECLARES_AT_MOST && is_limited(&$step);
        match $step {
            Step::Stay => $unmoved,
            Step::Push(state) if !M::DECLARES_AT_MOST || !is_limited => {
                reported!($engine, $cx, Kind::Push, entered: true, {
                    hook!(pause, $engine, $cx);
                    $engine.slots.push(state);
                    hook!(enter, $engine, $cx);
                });
                Status::Changed
            }
            Step::Replace(state) if !M::RETIRES && (!M::DECLARES_AT_MOST || !is_limited) => {
                reported!($engine, $cx, Kind::Replace, entered: true, {
                    hook!(exit, $engine, $cx);
                    *$engine.slots.top_slot() = Some(state);
                    hook!(enter, $engine, $cx);
                });
                Status::Changed
            }
            Step::Pop => {
                pop!($engine, $cx, Kind::Pop);
                if $engine.slots.depth() == 0 {
                    rarely();
                    Status::Finished
                } else {
                    Status::Changed
                }
            }
            $($arms)*
        }
    }};
}

macro_rules! cannot_fail {
    ($outcome:expr) => {{
        let Ok::<_, Infallible>(status) = $outcome;
        status
    }};
}

/// `?`, without its two calls and their copies in an unoptimised build.
macro_rules! may_fail {
    ($outcome:expr) => {
        match $outcome {
            Ok::<_, E>(status) => status,
            Err(error) => return Err(error.into()),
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
        if let Step::Stay = next.step {
            return Status::Unchanged;
        }
        cannot_fail!(self.apply_move(cx, next))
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
        if let Step::Stay = next.step {
            return Ok(Status::Unchanged);
        }
        Ok(may_fail!(self.apply_move(cx, next)))
    }

    /// A function of its own, so that in an unoptimised build a stay does not pay for its drop flags.
    #[inline(always)]
    fn apply_move<S: Variant<M>, C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        next: Next<S, M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        Ok(match_common!(self, cx, next.step, unmoved: Status::Unchanged,
            Step::Back if !S::HAS_RESULT => self.back(cx),
            Step::Back | Step::PopWith(_) if S::HAS_RESULT => {
                let result = match next.step {
                    Step::PopWith(result) => Some(result),
                    _ => S::cancel_result(),
                };
                let Some(result) = result else { return Ok(Status::Unchanged) };
                return self.pop_with(cx, result);
            }
            _ => return self.apply_planned(self.slots.depth() - 1, cx, next.step),
        ))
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
        Some(cannot_fail!(self.apply_at(index, cx, step(next?))))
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
        Ok(Some(may_fail!(self.apply_at(index, cx, step(next)))))
    }

    #[inline(always)]
    fn apply_at<C: ?Sized, E>(
        &mut self,
        index: usize,
        cx: &mut C,
        step: Step<M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        if matches!(step, Step::Stay) {
            Ok(Status::Unchanged)
        } else {
            self.apply_planned(index, cx, step)
        }
    }

    /// Applies the transition of the state at `index`, which a host has called.
    #[inline(always)]
    pub(crate) fn apply_driven<S: Variant<M>, C: ?Sized, E>(
        &mut self,
        index: usize,
        cx: &mut C,
        next: Next<S, M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        if index + 1 == self.slots.depth() {
            self.try_apply(cx, next)
        } else {
            self.apply_at(index, cx, step(next))
        }
    }

    /// As `apply_driven`, where the state's type is no longer known.
    #[inline(always)]
    pub(crate) fn apply_queued<C: ?Sized, E>(
        &mut self,
        index: usize,
        cx: &mut C,
        step: Step<M>,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        if index + 1 < self.slots.depth() {
            return self.apply_at(index, cx, step);
        }
        Ok(match_common!(self, cx, step, unmoved: Status::Unchanged,
            _ => self.apply_planned(index, cx, step)?,
        ))
    }

    #[inline(always)]
    fn back<C: ?Sized>(&mut self, cx: &mut C) -> Status
    where
        M: Hooks<C>,
    {
        if self.slots.depth() == 1 {
            return Status::Unchanged;
        }
        pop!(self, cx, Kind::Pop);
        Status::Changed
    }

    /// Pops the top state, and goes on for as long as the receiver pops with a result in turn.
    #[inline(always)]
    fn pop_with<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        mut result: M::StepPayload,
    ) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        loop {
            pop!(self, cx, Kind::PopWith);
            let answer = may_fail!(self.deliver(cx, result));
            return Ok(match_common!(self, cx, answer, unmoved: Status::Changed,
                Step::PopWith(next) => {
                    result = next;
                    continue;
                }
                Step::Back => {
                    self.back(cx);
                    Status::Changed
                }
                _ => match self.apply_planned(self.slots.depth() - 1, cx, answer)? {
                    Status::Unchanged => Status::Changed,
                    status => status,
                },
            ));
        }
    }
}

#[inline(always)]
fn is_limited<M: Machine>(step: &Step<M>) -> bool {
    step.state().is_some_and(|state| M::at_most_of_id(M::id_of(state)).is_some())
}
