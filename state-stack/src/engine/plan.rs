//! Decides what a transition will do, before any hook runs.

use crate::machine::{Machine, Plan, Stack, State, Storage};
use crate::plan::{Afloat, Cause, Conversion, Stage, Then};
use crate::status::Status;
use crate::step::Step;
use crate::transition::TransitionKind as Kind;
use crate::variant::wrap;

type ThenOf<M> = Then<M, <M as Machine>::Id, <M as Machine>::StepPayload>;

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// The plan for a transition of the state at `index`, or else whether it stays or is refused.
    #[inline]
    pub(crate) fn plan(&self, index: usize, step: Step<M>) -> Result<Plan<M>, Status> {
        let depth = self.depth();
        if self.has_script_at(index) {
            must_move_on(M::id_of(self.at(index)), &step);
        }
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
        let (arrivals, then) = match step {
            Step::Stay => return Err(Status::Unchanged),
            Step::Back if index == 0 => return Err(Status::Unchanged),
            Step::Uncover if keep == depth => return Err(Status::Unchanged),
            Step::BackWithNoResult => return Err(Status::Refused),
            Step::Interrupt(state) if !self.accepts_interrupt(M::id_of(&state)) => {
                return Err(Status::Refused);
            }
            Step::PopWith(answer) if self.question() == Some(index) => {
                return Ok(self.plan_closing(index, kind, M::is_a_yes(&answer)));
            }
            Step::Pop | Step::Back | Step::PopTo(_) | Step::Uncover | Step::Quit => {
                (0, Then::Resume(None))
            }
            Step::PopWith(result) | Step::PopToWith(result) => (0, Then::Resume(Some(result))),
            Step::QuitWith(output) => (0, Then::LeaveOutput(Some(output))),
            Step::Push(new) | Step::Replace(new) | Step::Reset(new) | Step::Interrupt(new) => {
                (1, Then::Enter(Some(new)))
            }
            Step::Call(call) => (1, Then::EnterCalled(Some(call))),
            Step::ReplaceInto(id, convert) => (1, Then::EnterConverted(Conversion(id, convert))),
            Step::PushPath(path) | Step::ReplacePath(path) | Step::ResetPath(path) => {
                (M::ids_of_payload(&path).len(), Then::EnterPath(path))
            }
        };
        let mut plan =
            new_plan(Cause { kind, from: self.id_at(index), by_host: false }, keep, arrivals, then);
        if M::HAS_INTERRUPTS && kind != Kind::Uncover && keep + arrivals > 0 {
            (plan.afloat.are_kept, plan.afloat.own) = (true, self.interrupt_of(index, keep));
        }
        if M::HAS_LIMITS && !self.has_room(&plan) {
            return Err(Status::Refused);
        }
        Ok(plan)
    }

    /// A plan that only says that the state at `index` was refused.
    pub(crate) fn refusal(&self, index: usize) -> Plan<M> {
        let cause = Cause { kind: Kind::Stay, from: self.id_at(index), by_host: false };
        Plan::<M> { stage: Stage::Refused, ..new_plan(cause, 0, 0, Then::Resume(None)) }
    }

    /// Lets a script leave with no result, if one is stranded. Its caller then waits no more.
    pub(crate) fn plan_abandoning(&mut self) -> Option<Plan<M>> {
        let index = self.stranded_script()?;
        self.take_frame_under(index);
        let plan = self.plan(index, Step::Pop).ok()?;
        Some(Plan::<M> { stage: Stage::Start, ..plan })
    }

    /// Takes off the question at `index` with what it pushed, and nothing else.
    pub(super) fn plan_closing(&self, index: usize, kind: Kind, goes_on: bool) -> Plan<M> {
        let then = if goes_on { Then::Unpark } else { Then::Resume(None) };
        let mut plan =
            new_plan(Cause { kind, from: self.id_at(index), by_host: false }, index, 0, then);
        (plan.stage, plan.afloat.above) =
            (Stage::Start, self.depth() - self.end_of_question(index));
        plan
    }

    #[inline]
    fn host_plan(&self, kind: Kind, keep: usize, arrivals: usize, then: ThenOf<M>) -> Plan<M> {
        new_plan(Cause { kind, from: self.top_id(), by_host: true }, keep, arrivals, then)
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

    #[inline]
    pub(crate) fn plan_forced_quit(&self) -> Option<Plan<M>> {
        self.plan_quit().map(|plan| Plan::<M> { stage: Stage::Start, ..plan })
    }

    /// The stack ends up with the ids of `target`, which is valid, so no limit refuses it.
    pub(crate) fn plan_navigation(
        &self,
        target: &mut Stack<M>,
        mut same: impl FnMut(&M, &M) -> bool,
    ) -> Option<Plan<M>> {
        target.drop_question();
        let pairs = self.iter().take(self.question().unwrap_or(usize::MAX)).zip(target.iter());
        // `same` cannot see a frame, which belongs with its script and with the state that it called.
        let is_in_a_call =
            |index: usize| self.has_script_at(index) || self.waits(index.wrapping_sub(1));
        let keep = pairs
            .enumerate()
            .take_while(|(index, (old, new))| {
                M::id_of(old) == M::id_of(new) && !is_in_a_call(*index) && same(old, new)
            })
            .count();
        let arrivals = target.depth() - keep;
        let then = if arrivals > 0 { Then::EnterTarget } else { Then::Resume(None) };
        let moves = arrivals > 0 || keep < self.depth();
        moves.then(|| self.host_plan(Kind::Navigate, keep, arrivals, then))
    }
}

#[inline]
pub(super) fn new_plan<M: Machine>(
    cause: Cause<M::Id>,
    keep: usize,
    arrivals: usize,
    then: ThenOf<M>,
) -> Plan<M> {
    let stage = if M::HAS_GUARDS { Stage::Ask } else { Stage::Start };
    let afloat = Afloat { are_kept: false, own: None, above: 0, floor: keep, popping: None };
    Plan::<M> { keep, then, arrivals, cause, stage, afloat, approved: None, objected: 0 }
}

/// The macro refuses these where it sees them.
fn must_move_on<M: Machine>(script: M::Id, step: &Step<M>) {
    let kind = step.kind();
    assert!(
        !matches!(kind, Kind::Stay | Kind::Back | Kind::Uncover | Kind::Interrupt),
        "the script `{script}` ended with `Next::{kind}`, but cannot stay on the stack: end it with \
         a pop, a replace, a reset or a quit"
    );
}
