use core::fmt;
use core::ops::Deref;

use crate::bounds::{HasOutput, Initial, Interrupt};
use crate::engine::plan::Plan;
use crate::machine::{Machine, Stack, State};
use crate::next::AnyNext;
use crate::slots::Slots;
use crate::stack::Drive;
use crate::step::Step;
use crate::transition::Progress;
use crate::variant::wrap;

/// Owns a stack, queues its states' transitions, and applies them one hook at a time, so that the
/// host can run code of its own in between.
///
/// It lends the stack only for reading, so nothing else can move it. That is why no hook is skipped
/// or repeated, and why a queued transition belongs to the very state that asked for it.
///
/// ```
#[doc = example_machine!()]
/// let stack = ScreenStack::from_states([Field { steps: 0 }.into()]).unwrap();
/// let mut stepper = Stepper::new(stack);
/// assert!(stepper.queue(0, Next::<Field>::push(Bag)).is_ok());
///
/// let mut advance = || (stepper.advance::<_, ()>(game).unwrap(), stepper.depth());
/// assert_eq!(advance(), (Some(Progress::Paused(ScreenId::Field)), 1));
/// assert_eq!(advance(), (Some(Progress::Entered(ScreenId::Bag)), 2));
/// assert!(matches!(advance().0, Some(Progress::Applied(_))));
/// assert_eq!(advance().0, None);
/// ```
pub struct Stepper<M: Machine> {
    stack: M::Stack,
    plan: Option<Plan<M>>,
    /// The states that a navigation has yet to enter.
    target: Option<M::Stack>,
    /// Oldest first, each with the index of its state. A state has at most one.
    queue: <M::Slots as Slots<M>>::For<(usize, Step<M>)>,
    quits: bool,
}

impl<M: Machine> Stepper<M> {
    /// Takes over a stack.
    #[inline]
    pub fn new<S>(stack: S) -> Self
    where
        M: Machine<Stack = S>,
        S: Deref<Target: Deref<Target = Stack<M>>>,
    {
        Self { stack, plan: None, target: None, queue: Slots::empty(), quits: false }
    }

    /// Whether a transition is under way or queued.
    #[inline]
    #[must_use]
    pub fn is_moving(&self) -> bool {
        self.plan.is_some() || self.quits || !self.queue.is_empty()
    }

    /// The stack, to move in the ordinary way, unless it [is moving](Self::is_moving).
    #[inline]
    pub fn stack_mut(&mut self) -> Option<&mut M::Stack> {
        if self.is_moving() { None } else { Some(&mut self.stack) }
    }

    /// Gives the stack back.
    ///
    /// # Errors
    ///
    /// Hands `self` back if it [is moving](Self::is_moving).
    pub fn into_stack(self) -> Result<M::Stack, Self> {
        if self.is_moving() { Err(self) } else { Ok(self.stack) }
    }

    /// The highest `T`, to change.
    #[inline]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        self.stack.get_mut()
    }

    /// See [`Stack::take_output`].
    pub fn take_output<T>(&mut self) -> Option<T>
    where
        M: HasOutput<T>,
    {
        self.stack.take_output()
    }

    /// Queues the transition of the state at `index`, which may be covered. If that state leaves
    /// before its turn comes, the transition is [dropped](Progress::Dropped).
    ///
    /// # Errors
    ///
    /// Hands `next` back if another kind of state is there, or that one has queued one already.
    #[inline]
    pub fn queue(&mut self, index: usize, next: impl Into<AnyNext<M>>) -> Result<(), AnyNext<M>> {
        let next = next.into();
        if self.stack.id_at(index) != Some(next.from) || self.queued_by(index).is_some() {
            return Err(next);
        }
        if !matches!(next.step, Step::Stay) {
            self.queue.push((index, next.step));
        }
        Ok(())
    }

    /// Starts the host's [`reset`](Stack::reset).
    ///
    /// # Errors
    ///
    /// Hands `initial` back if another transition is under way.
    pub fn reset<S: Initial<M>>(&mut self, initial: S) -> Result<(), S> {
        if self.plan.is_some() {
            return Err(initial);
        }
        self.plan = Some(self.stack.plan_reset(wrap(initial)));
        Ok(())
    }

    /// Starts the host's [`interrupt`](Stack::interrupt).
    ///
    /// # Errors
    ///
    /// Hands `state` back if it is refused, or another transition is under way.
    pub fn interrupt<S: Interrupt<M>>(&mut self, state: S) -> Result<(), S> {
        if self.plan.is_some() {
            return Err(state);
        }
        self.plan = Some(self.stack.plan_interrupt(state)?);
        Ok(())
    }

    /// Starts the host's [`navigate`](Stack::navigate).
    ///
    /// # Errors
    ///
    /// Hands `target` back if another transition is under way.
    pub fn navigate(
        &mut self,
        target: M::Stack,
        same: impl FnMut(&M, &M) -> bool,
    ) -> Result<(), M::Stack> {
        if self.plan.is_some() {
            return Err(target);
        }
        self.plan = self.stack.plan_navigation(&target, same);
        self.target = self.plan.as_ref().and(Some(target));
        Ok(())
    }

    /// Starts the host's [`quit`](Stack::quit). It cuts short a transition that is under way:
    /// each state that has entered still exits once, and no more enter.
    pub fn quit(&mut self) {
        self.quits = true;
    }

    /// Takes the next step, or returns `None` if there is none left.
    ///
    /// # Errors
    ///
    /// That of an `on_return`, which ends its transition. So does a panic in any step.
    #[inline]
    pub fn advance<C: ?Sized, E>(&mut self, cx: &mut C) -> Result<Option<Progress<M::Id>>, E>
    where
        M: Drive<C, E>,
    {
        loop {
            if self.quits {
                self.cut_short();
            }
            // The plan is out while the user's code runs, so that a panic there ends it.
            let Some(mut plan) = self.plan.take().or_else(|| self.plan_queued()) else {
                return Ok(None);
            };
            let exited = plan.exited(&self.stack);
            let dropped = exited.and_then(|index| self.queue.remove(self.queued_by(index)?));
            let progress = match dropped {
                Some((index, _)) => self.stack.id_at(index).map(Progress::Dropped),
                None => {
                    let target = self.target.as_mut().map(|target| target.slots.live_mut());
                    plan.advance::<true, C>(&mut self.stack, cx, target.unwrap_or_default())
                }
            };
            if progress.is_some() {
                if plan.is_over() {
                    self.target = None;
                } else {
                    self.plan = Some(plan);
                }
                return Ok(progress);
            }
            if let Some(result) = plan.result() {
                let answer = self.stack.deliver(cx, result)?;
                self.plan = self.stack.plan(self.stack.depth() - 1, answer);
                return Ok(self.stack.top_id().map(Progress::Answered));
            }
        }
    }

    #[inline]
    fn queued_by(&self, index: usize) -> Option<usize> {
        self.queue.live().iter().flatten().position(|(asker, _)| *asker == index)
    }

    #[inline]
    fn plan_queued(&mut self) -> Option<Plan<M>> {
        loop {
            let (index, step) = self.queue.remove(0)?;
            if let Some(plan) = self.stack.plan(index, step) {
                return Some(plan);
            }
        }
    }

    /// A state that has just entered or resumed is reported first.
    #[cold]
    fn cut_short(&mut self) {
        match (&mut self.plan, self.stack.plan_quit()) {
            (Some(plan), _) if plan.awaits_report() => return,
            (Some(plan), Some(quit)) if plan.exited(&self.stack).is_some() => plan.turn_into(quit),
            (plan, quit) => *plan = quit,
        }
        self.quits = false;
    }
}

impl<M: Machine> Deref for Stepper<M> {
    type Target = M::Stack;

    #[inline]
    fn deref(&self) -> &M::Stack {
        &self.stack
    }
}

impl<M: Machine> fmt::Debug for Stepper<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stepper({}{})", self.stack, if self.is_moving() { ", moving" } else { "" })
    }
}
