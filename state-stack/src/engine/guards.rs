//! Asks the guards of the states that a plan would remove, and parks the plan while one objects.

use core::mem;
use core::ops::Range;

use crate::engine::plan::new_plan;
use crate::engine::visit;
use crate::machine::{Extras, Frames, Machine, Plan, Stack, Storage, Target};
use crate::plan::{Cause, Stage, Then};
use crate::private::hooks::Context;
use crate::slots::Slots;
use crate::transition::TransitionKind as Kind;

fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Makes the plan start, be refused, or give way to one that opens or closes a question.
    pub(super) fn ask<C: ?Sized>(&mut self, plan: &mut Plan<M>, cx: &C, target: &mut Target<'_, M>)
    where
        M: Context<C>,
    {
        // Interrupts may have come while it waited.
        let has_room = plan.approved.is_none() || self.has_room(plan);
        let (objection, open) = (self.objection(plan, cx), self.question());
        let detour = match (objection, open) {
            _ if !has_room => None,
            (None, _) => return plan.stage = Stage::Start,
            (Some((guard, _)), Some(open)) => self.make_way(plan, guard, open),
            (Some((guard, question)), None) => self.open(plan, guard, question),
        };
        match detour {
            Some(detour) => self.park(mem::replace(plan, detour), target),
            None => plan.stage = Stage::Refused,
        }
    }

    /// The index of the next guard that objects, and its question.
    fn objection<C: ?Sized>(&self, plan: &Plan<M>, cx: &C) -> Option<(usize, M)>
    where
        M: Context<C>,
    {
        let is_converted =
            |index| matches!(plan.then, Then::EnterConverted(_)) && index == plan.keep;
        let objections = |among: Range<usize>| {
            let asked = self
                .leaving(plan)
                .filter(move |index| among.contains(index) && !is_converted(*index));
            asked.filter_map(|index| Some((index, M::ask(visit::at(self, index), cx)?)))
        };
        match (&plan.approved, self.question()) {
            // Those that came meanwhile go lowest first, which keeps the approved ones in one range.
            (Some(approved), _) => objections(approved.end..usize::MAX)
                .last()
                .or_else(|| objections(0..approved.start).next())
                // One that let go may have gained something to lose while a question was open.
                .or_else(|| objections(approved.clone()).find(|it| plan.objected & bit(it.0) == 0)),
            (None, Some(open)) => {
                objections(0..open).next().or_else(|| objections(open..usize::MAX).next())
            }
            (None, None) => objections(0..usize::MAX).next(),
        }
    }

    fn open(&self, plan: &mut Plan<M>, guard: usize, question: M) -> Option<Plan<M>> {
        let approved = plan.approved.clone().unwrap_or(guard..self.depth());
        plan.approved = Some(approved.start.min(guard)..approved.end.max(guard + 1));
        plan.objected |= bit(guard);
        let cause = Cause { kind: Kind::Guard, from: self.id_at(guard), by_host: false };
        let mut opening = new_plan(cause, self.depth(), 1, Then::Ask(Some(question), guard));
        opening.stage = Stage::Start;
        self.has_room(&opening).then_some(opening)
    }

    /// Closes the open question for that of a guard above it, unless the plan builds on it.
    fn make_way(&self, plan: &mut Plan<M>, guard: usize, open: usize) -> Option<Plan<M>> {
        let end = self.end_of_question(open);
        let starts_above = plan.afloat.own == Some(end) && plan.cause.kind != Kind::PopTo;
        if guard < open || (open < plan.keep && plan.keep + usize::from(starts_above) <= end) {
            return None;
        }
        let lowered = |index: usize| if index >= end { index - (end - open) } else { index };
        plan.afloat.own = plan.afloat.own.filter(|own| !(open..end).contains(own)).map(lowered);
        plan.keep = lowered(plan.keep);
        Some(self.plan_closing(open, Kind::Pop, true))
    }

    fn park(&mut self, mut plan: Plan<M>, target: &mut Target<'_, M>) {
        let Some(parked) = self.slots.extras_mut().parked_mut() else { return };
        if !matches!(plan.then, Then::EnterParkedTarget) {
            parked.target = Slots::empty();
        }
        if let (Then::EnterTarget, Some(target)) = (&plan.then, target) {
            for index in (plan.keep..target.depth()).rev() {
                if let Some(frame) = target.take_frame_under(index) {
                    parked.target.frames_mut().put(index - 1, frame);
                }
                target.slots.take().into_iter().for_each(|state| parked.target.push(state));
            }
            plan.then = Then::EnterParkedTarget;
        }
        parked.plan = Some(plan);
    }

    /// Takes off the question, what it pushed and the scripts that waited for it, with no hooks.
    pub(crate) fn drop_question(&mut self) {
        let question = self.question_range();
        let above = self.depth() - question.end;
        self.close_question(false);
        for _ in question {
            self.raise(above);
            self.slots.pop();
        }
        self.drop_stranded_scripts();
    }

    /// The question is no longer open. Unless the answer was yes, what waited for it is dropped.
    pub(super) fn close_question(&mut self, goes_on: bool) {
        match self.slots.extras_mut().parked_mut() {
            Some(parked) if goes_on => parked.asking = None,
            Some(parked) => *parked = Default::default(),
            None => {}
        }
    }
}
