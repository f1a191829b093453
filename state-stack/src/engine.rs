//! Applies transitions.
//!
//! A hook runs only while its state is on the stack, and the stack changes one state at a time, so
//! a panic at any point leaves a stack that the graph allows.
//!
//! The common transitions are inlined into each dispatch arm, where the optimiser sees which one the
//! state returned. The rest are shared by all arms, which keeps the code linear in the states.

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::machine::{FromMachineError, Hooks};
use crate::next::{Step, step};
use crate::results::Deliver;
use crate::slots::Slots;
use crate::variant::Variant;
use crate::{Machine, Next, Status, Transition, TransitionKind as Kind};

/// The storage `L` is a parameter, since an associated type of `M` would make a stack invariant in
/// its lifetimes, and would keep some of its futures from being `Send`.
pub struct Engine<M, L> {
    pub(crate) slots: L,
    machine: PhantomData<M>,
}

/// What is left to do after one step.
enum Flow<R> {
    Done(Status),
    Deliver(R),
}

/// Who started a transition, for the observer.
#[derive(Clone, Copy)]
pub(crate) struct Origin<Id> {
    from: Option<Id>,
    by_host: bool,
}

/// Runs a hook on the top state. As a macro, it costs nothing in a debug build with no hooks.
macro_rules! hook {
    ($hook:ident, $engine:ident, $cx:ident) => {
        if M::HAS_HOOKS {
            if let Some(top) = $engine.top_mut() {
                M::$hook(top, $cx);
            }
        }
    };
}

/// Keeps a branch from becoming arithmetic. Every `Status` is then a constant, and the caller's
/// test of it folds away.
#[cold]
#[inline(never)]
fn rarely() {}

impl<M: Machine, L: Slots<M>> Engine<M, L> {
    #[inline]
    pub(crate) fn empty() -> Self {
        Self { slots: L::empty(), machine: PhantomData }
    }

    /// Applies the top state's transition, in a machine whose `on_return` cannot fail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply<S: Variant<M>, C: ?Sized>(&mut self, cx: &mut C, next: Next<S, M>) -> Status
    where
        M: Hooks<C> + Deliver<C>,
    {
        // Most frames stay, and in a debug build the calls below would be most of their cost.
        if cfg!(debug_assertions) && matches!(next.step, Step::Stay) {
            return Status::Unchanged;
        }
        let Ok(status) = self.try_apply::<S, C, Infallible, Infallible>(cx, next);
        status
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn try_apply<S: Variant<M>, C: ?Sized, E, F: FromMachineError<E>>(
        &mut self,
        cx: &mut C,
        next: Next<S, M>,
    ) -> Result<Status, F>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        match self.perform(cx, step(next)) {
            Flow::Done(status) => Ok(status),
            Flow::Deliver(result) if S::HAS_RESULT => Ok(self.cascade(cx, result)?),
            Flow::Deliver(_) => Ok(Status::Changed),
        }
    }

    /// Applies the transition of the state at `index`, which took a bubbled call.
    #[inline]
    pub fn apply_at<C: ?Sized>(&mut self, index: usize, cx: &mut C, step: Step<M>) -> Status
    where
        M: Hooks<C> + Deliver<C>,
    {
        let Ok(status) = self.try_apply_at::<C, Infallible, Infallible>(index, cx, step);
        status
    }

    pub fn try_apply_at<C: ?Sized, E, F: FromMachineError<E>>(
        &mut self,
        index: usize,
        cx: &mut C,
        step: Step<M>,
    ) -> Result<Status, F>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let origin = Origin { from: self.id_at(index), by_host: false };
        let step = match step {
            Step::Stay => return Ok(Status::Unchanged),
            Step::Back if index == 0 => return Ok(Status::Unchanged),
            Step::Interrupt(state) => return Ok(self.interrupt(cx, origin, state)),
            // A covered state is paused already.
            Step::Push(state) if index + 1 < self.slots.depth() => {
                self.exit_down_to(cx, index + 1);
                self.enter(cx, state);
                return Ok(self.report(cx, origin, Kind::Push));
            }
            step => step,
        };
        self.exit_down_to(cx, index + 1);
        match self.perform(cx, step) {
            Flow::Done(status) => Ok(status),
            Flow::Deliver(result) => Ok(self.cascade(cx, result)?),
        }
    }

    #[inline]
    fn cascade<C: ?Sized, E>(&mut self, cx: &mut C, mut result: M::Result) -> Result<Status, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        while let Some(below) = self.top_mut() {
            let step = M::deliver(below, cx, result)?;
            match self.perform(cx, step) {
                Flow::Done(Status::Finished) => break,
                Flow::Done(_) => return Ok(Status::Changed),
                Flow::Deliver(next) => result = next,
            }
        }
        Ok(Status::Finished)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn perform<C: ?Sized>(&mut self, cx: &mut C, step: Step<M>) -> Flow<M::Result>
    where
        M: Hooks<C>,
    {
        let origin = self.origin::<C>(false);
        Flow::Done(match step {
            Step::Stay => Status::Unchanged,
            Step::Push(state) => {
                hook!(pause, self, cx);
                self.enter(cx, state);
                self.report(cx, origin, Kind::Push)
            }
            Step::Back if self.slots.depth() == 1 => Status::Unchanged,
            Step::Pop | Step::Back => self.pop(cx, origin, Kind::Pop),
            Step::PopWith(result) => {
                self.pop(cx, origin, Kind::PopWith);
                return Flow::Deliver(result);
            }
            Step::Replace(state) => {
                hook!(exit, self, cx);
                if let Some(slot) = self.slots.top_slot() {
                    M::enter(slot.insert(state), cx);
                }
                self.report(cx, origin, Kind::Replace)
            }
            Step::ReplaceInto(_, convert) => self.replace_into(cx, origin, convert),
            Step::PopTo(target) => self.pop_to(cx, origin, target),
            Step::Reset(state) => self.reset(cx, origin, Kind::Reset, state),
            Step::Interrupt(state) => self.interrupt(cx, origin, state),
            Step::Quit => self.quit(cx, origin),
        })
    }

    #[inline(always)]
    fn pop<C: ?Sized>(&mut self, cx: &mut C, origin: Origin<M::Id>, kind: Kind) -> Status
    where
        M: Hooks<C>,
    {
        hook!(exit, self, cx);
        self.slots.pop();
        hook!(resume, self, cx);
        self.report(cx, origin, kind);
        if self.slots.depth() == 0 {
            rarely();
            return Status::Finished;
        }
        Status::Changed
    }

    #[inline(never)]
    fn replace_into<C: ?Sized>(
        &mut self,
        cx: &mut C,
        origin: Origin<M::Id>,
        convert: fn(M) -> M,
    ) -> Status
    where
        M: Hooks<C>,
    {
        hook!(exit, self, cx);
        if let Some(old) = self.slots.take() {
            self.enter(cx, convert(old));
        }
        self.report(cx, origin, Kind::Replace)
    }

    #[inline(never)]
    fn pop_to<C: ?Sized>(&mut self, cx: &mut C, origin: Origin<M::Id>, target: M::Id) -> Status
    where
        M: Hooks<C>,
    {
        let index = (0..self.slots.depth() - 1)
            .rfind(|&index| self.id_at(index) == Some(target))
            .expect("the macro proves that the target of `pop_to` is below");
        self.exit_down_to(cx, index + 1);
        hook!(resume, self, cx);
        self.report(cx, origin, Kind::PopTo)
    }

    #[inline(never)]
    pub(crate) fn reset<C: ?Sized>(
        &mut self,
        cx: &mut C,
        origin: Origin<M::Id>,
        kind: Kind,
        state: M,
    ) -> Status
    where
        M: Hooks<C>,
    {
        self.exit_down_to(cx, 0);
        self.enter(cx, state);
        self.report(cx, origin, kind)
    }

    #[inline(never)]
    pub(crate) fn interrupt<C: ?Sized>(
        &mut self,
        cx: &mut C,
        origin: Origin<M::Id>,
        state: M,
    ) -> Status
    where
        M: Hooks<C>,
    {
        if !self.accepts_interrupt(M::id_of(&state)) {
            return Status::Unchanged;
        }
        hook!(pause, self, cx);
        self.enter(cx, state);
        self.report(cx, origin, Kind::Interrupt)
    }

    pub(crate) fn accepts_interrupt(&self, id: M::Id) -> bool {
        self.slots.depth() > 0 && self.iter().all(|state| M::id_of(state) != id)
    }

    #[inline(never)]
    pub(crate) fn quit<C: ?Sized>(&mut self, cx: &mut C, origin: Origin<M::Id>) -> Status
    where
        M: Hooks<C>,
    {
        if self.slots.depth() > 0 {
            self.exit_down_to(cx, 0);
            self.report(cx, origin, Kind::Quit);
        }
        Status::Finished
    }

    #[inline(always)]
    fn enter<C: ?Sized>(&mut self, cx: &mut C, state: M)
    where
        M: Hooks<C>,
    {
        self.slots.push(state);
        hook!(enter, self, cx);
    }

    fn exit_down_to<C: ?Sized>(&mut self, cx: &mut C, depth: usize)
    where
        M: Hooks<C>,
    {
        while self.slots.depth() > depth {
            hook!(exit, self, cx);
            self.slots.pop();
        }
    }

    fn id_at(&self, index: usize) -> Option<M::Id> {
        self.slots.live().get(index)?.as_ref().map(M::id_of)
    }

    #[inline(always)]
    pub(crate) fn origin<C: ?Sized>(&self, by_host: bool) -> Origin<M::Id>
    where
        M: Hooks<C>,
    {
        let watched = M::OBSERVED || cfg!(feature = "tracing");
        Origin { from: if watched { self.top().map(M::id_of) } else { None }, by_host }
    }

    #[inline(always)]
    fn report<C: ?Sized>(&self, cx: &mut C, origin: Origin<M::Id>, kind: Kind) -> Status
    where
        M: Hooks<C>,
    {
        if M::OBSERVED || cfg!(feature = "tracing") {
            let Origin { from, by_host } = origin;
            let (to, depth) = (self.top().map(M::id_of), self.slots.depth());
            let transition = Transition { kind, from, to, depth, by_host };
            #[cfg(feature = "tracing")]
            crate::transition::trace(const { M::GRAPH.name() }, &transition);
            M::observe(cx, transition);
        }
        Status::Changed
    }
}
