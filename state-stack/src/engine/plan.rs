//! Decides what a transition will do, before any hook runs.

use crate::engine::moves::Cause;
use crate::machine::{Machine, Stack, State, Storage};
use crate::slots::Slots;
use crate::step::Step;
use crate::transition::TransitionKind as Kind;
use crate::variant::wrap;

/// Any transition: keep some states at the bottom, let the others exit, and then do one thing.
pub(crate) struct Plan<M: Machine> {
    pub(super) keep: usize,
    pub(super) then: Then<M>,
    /// How many states have yet to enter.
    pub(super) arrivals: usize,
    pub(super) cause: Cause<M::Id>,
    pub(super) stage: Stage,
}

pub(super) enum Then<M: Machine> {
    Enter(Option<M>),
    /// The last state to exit becomes the one to enter.
    EnterConverted(fn(M) -> M),
    EnterPath(M::StepPayload),
    /// The states of another stack, each at the index that it has there.
    EnterTarget,
    /// With the result to deliver afterwards, if there is one.
    Resume(Option<M::StepPayload>),
    LeaveOutput(Option<M::StepPayload>),
}

/// What a plan does next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Exit,
    Remove,
    Resume,
    Pause,
    Enter,
    Report,
    Done,
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// The plan for a transition of the state at `index`, or `None` if it stays or is refused.
    #[inline]
    pub(crate) fn plan(&self, index: usize, step: Step<M>) -> Option<Plan<M>> {
        let depth = self.depth();
        let kind = if matches!(step, Step::Back) { Kind::Pop } else { step.kind() };
        let keep = match kind {
            Kind::Push | Kind::Uncover => index + 1,
            Kind::Pop | Kind::PopWith | Kind::Replace => index,
            Kind::PopTo => {
                let target = step.target().and_then(|target| self.find(target, index));
                target.expect("the macro proves that the target of `pop_to` is below") + 1
            }
            Kind::Reset | Kind::Quit => 0,
            _ => depth,
        };
        if M::DECLARES_AT_MOST && !self.has_room(keep, &step) {
            return None;
        }
        let (arrivals, then) = match step {
            Step::Stay => return None,
            Step::Back if index == 0 => return None,
            Step::Uncover if keep == depth => return None,
            Step::Interrupt(state) if !self.accepts_interrupt(M::id_of(&state)) => return None,
            Step::Pop | Step::Back | Step::PopTo(_) | Step::Uncover | Step::Quit => {
                (0, Then::Resume(None))
            }
            Step::PopWith(result) | Step::PopToWith(result) => (0, Then::Resume(Some(result))),
            Step::QuitWith(output) => (0, Then::LeaveOutput(Some(output))),
            Step::Push(new) | Step::Replace(new) | Step::Reset(new) | Step::Interrupt(new) => {
                (1, Then::Enter(Some(new)))
            }
            Step::ReplaceInto(_, convert) => (1, Then::EnterConverted(convert)),
            Step::PushPath(path) | Step::ReplacePath(path) | Step::ResetPath(path) => {
                (M::ids_of_payload(&path).len(), Then::EnterPath(path))
            }
        };
        let cause = Cause { kind, from: self.id_at(index), by_host: false };
        Some(Plan { keep, then, arrivals, cause, stage: self.first_stage(keep) })
    }

    /// A top state that stays is still running, and so is paused before another covers it.
    #[inline]
    fn first_stage(&self, keep: usize) -> Stage {
        match self.depth() {
            0 => Stage::Enter,
            depth if keep == depth => Stage::Pause,
            _ => Stage::Exit,
        }
    }

    #[inline]
    fn host_plan(&self, kind: Kind, keep: usize, arrivals: usize, then: Then<M>) -> Plan<M> {
        let cause = Cause { kind, from: self.top_id(), by_host: true };
        Plan { keep, then, arrivals, cause, stage: self.first_stage(keep) }
    }

    #[inline]
    pub(crate) fn plan_reset(&self, initial: M) -> Plan<M> {
        self.host_plan(Kind::Reset, 0, 1, Then::Enter(Some(initial)))
    }

    #[inline]
    pub(crate) fn plan_interrupt<S: State<M>>(&self, state: S) -> Result<Plan<M>, S> {
        if !self.accepts_interrupt(S::VARIANT.0) {
            return Err(state);
        }
        Ok(self.host_plan(Kind::Interrupt, self.depth(), 1, Then::Enter(Some(wrap(state)))))
    }

    #[inline]
    pub(crate) fn plan_quit(&self) -> Option<Plan<M>> {
        (!self.is_finished()).then(|| self.host_plan(Kind::Quit, 0, 0, Then::Resume(None)))
    }

    /// The stack ends up with the ids of `target`, which is valid, so there is nothing to refuse.
    pub(crate) fn plan_navigation(
        &self,
        target: &Stack<M>,
        mut same: impl FnMut(&M, &M) -> bool,
    ) -> Option<Plan<M>> {
        let pairs = self.iter().zip(target.iter());
        let keep =
            pairs.take_while(|(old, new)| M::id_of(old) == M::id_of(new) && same(old, new)).count();
        let arrivals = target.slots.depth() - keep;
        let then = if arrivals > 0 { Then::EnterTarget } else { Then::Resume(None) };
        let moves = arrivals > 0 || keep < self.depth();
        moves.then(|| self.host_plan(Kind::Navigate, keep, arrivals, then))
    }

    fn accepts_interrupt(&self, id: M::Id) -> bool {
        let is_on_stack = |id| self.find(id, self.depth()).is_some();
        !self.is_finished() && !is_on_stack(id) && M::interrupt_has_its_base(id, is_on_stack)
    }

    /// Whether every `at_most` holds once the states of `step` are on the first `keep`.
    fn has_room(&self, keep: usize, step: &Step<M>) -> bool {
        let one = step.target().filter(|_| step.kind() != Kind::PopTo);
        let entering = step.path().map_or(one.as_slice(), |path| M::ids_of_payload(path));
        entering.iter().all(|&id| {
            let Some(limit) = M::at_most_of_id(id) else { return true };
            let after = self.iter().take(keep).map(M::id_of).chain(entering.iter().copied());
            let fits = after.filter(|&other| other == id).count() <= limit;
            #[cfg(feature = "tracing")]
            if !fits {
                let machine = const { M::GRAPH.name() };
                crate::transition::trace_refusal(machine, step.kind(), &id, limit);
            }
            fits
        })
    }
}
