//! Decides what a transition will do, before any hook runs.

use crate::engine::moves::Cause;
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::machine::Machine;
use crate::private::step::Step;
use crate::private::variant::{Variant, wrap};
use crate::transition::TransitionKind as Kind;

/// Any transition: keep some states at the bottom, let the others exit, and then do one thing.
pub(crate) struct Plan<M: Machine> {
    pub(crate) keep: usize,
    pub(crate) then: Then<M>,
    /// Whether the top state is still running, and so is paused before another covers it.
    pub(crate) pauses: bool,
    pub(crate) cause: Cause<M::Id>,
}

pub(crate) enum Then<M: Machine> {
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

impl<M: Machine> Plan<M> {
    #[inline]
    pub(crate) fn enters(&self) -> bool {
        !matches!(self.then, Then::Resume(_) | Then::LeaveOutput(_))
    }

    /// The result that is due to the top state afterwards.
    #[inline]
    pub(crate) fn result(&mut self) -> Option<M::StepPayload> {
        if let Then::Resume(result) = &mut self.then { result.take() } else { None }
    }

    /// The next state to enter on a stack that is now `depth` deep.
    #[inline]
    pub(crate) fn arrival(&mut self, depth: usize, target: &mut [Option<M>]) -> Option<M> {
        match &mut self.then {
            Then::Enter(state) => state.take(),
            Then::EnterPath(path) => M::take_from_payload(path),
            Then::EnterTarget => target.get_mut(depth)?.take(),
            _ => None,
        }
    }

    /// Any further state comes as a push by `entered`.
    #[inline]
    pub(crate) fn continue_from(&mut self, entered: Option<M::Id>) {
        let kind = if self.cause.kind == Kind::Navigate { Kind::Navigate } else { Kind::Push };
        (self.pauses, self.cause.kind, self.cause.from) = (true, kind, entered);
    }
}

impl<M: Machine, L: Slots<M>> Engine<M, L> {
    /// The plan for a transition of the state at `index`, or `None` if it stays or is refused.
    #[inline]
    pub(crate) fn plan(&self, index: usize, step: Step<M>) -> Option<Plan<M>> {
        let depth = self.slots.depth();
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
        let then = match step {
            Step::Stay => return None,
            Step::Back if index == 0 => return None,
            Step::Uncover if keep == depth => return None,
            Step::Interrupt(state) if !self.accepts_interrupt(M::id_of(&state)) => return None,
            Step::Pop | Step::Back | Step::PopTo(_) | Step::Uncover | Step::Quit => {
                Then::Resume(None)
            }
            Step::PopWith(result) | Step::PopToWith(result) => Then::Resume(Some(result)),
            Step::QuitWith(output) => Then::LeaveOutput(Some(output)),
            Step::Push(new) | Step::Replace(new) | Step::Reset(new) | Step::Interrupt(new) => {
                Then::Enter(Some(new))
            }
            Step::ReplaceInto(_, convert) => Then::EnterConverted(convert),
            Step::PushPath(path) | Step::ReplacePath(path) | Step::ResetPath(path) => {
                Then::EnterPath(path)
            }
        };
        let cause = Cause { kind, from: self.id_at(index), by_host: false };
        Some(Plan { keep, then, pauses: keep == depth, cause })
    }

    #[inline]
    fn host_plan(&self, kind: Kind, keep: usize, then: Then<M>) -> Plan<M> {
        let cause = Cause { kind, from: self.top_id(), by_host: true };
        Plan { keep, then, pauses: keep == self.slots.depth(), cause }
    }

    #[inline]
    pub(crate) fn plan_reset(&self, initial: M) -> Plan<M> {
        self.host_plan(Kind::Reset, 0, Then::Enter(Some(initial)))
    }

    #[inline]
    pub(crate) fn plan_interrupt<S: Variant<M>>(&self, state: S) -> Result<Plan<M>, S> {
        if !self.accepts_interrupt(S::VARIANT.id) {
            return Err(state);
        }
        Ok(self.host_plan(Kind::Interrupt, self.slots.depth(), Then::Enter(Some(wrap(state)))))
    }

    #[inline]
    pub(crate) fn plan_quit(&self) -> Option<Plan<M>> {
        (self.slots.depth() > 0).then(|| self.host_plan(Kind::Quit, 0, Then::Resume(None)))
    }

    /// The stack ends up with the ids of `target`, which is valid, so there is nothing to refuse.
    pub(crate) fn plan_navigation(
        &self,
        target: &[Option<M>],
        mut same: impl FnMut(&M, &M) -> bool,
    ) -> Option<Plan<M>> {
        let pairs = self.iter().zip(target.iter().flatten());
        let keep =
            pairs.take_while(|(old, new)| M::id_of(old) == M::id_of(new) && same(old, new)).count();
        let then = match (keep < self.slots.depth(), keep < target.len()) {
            (_, true) => Then::EnterTarget,
            (true, false) => Then::Resume(None),
            (false, false) => return None,
        };
        Some(self.host_plan(Kind::Navigate, keep, then))
    }

    fn accepts_interrupt(&self, id: M::Id) -> bool {
        let depth = self.slots.depth();
        let is_on_stack = |id| self.find(id, depth).is_some();
        depth > 0 && !is_on_stack(id) && M::interrupt_has_its_base(id, is_on_stack)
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
                crate::transition::trace_refusal(
                    const { M::GRAPH.name() },
                    step.kind(),
                    &id,
                    limit,
                );
            }
            fits
        })
    }
}
