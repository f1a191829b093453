use core::ops::Deref;
use core::{fmt, mem};

use crate::asynchronous::DriveAsync;
use crate::bounds::{HasOutput, Initial, Interrupt};
use crate::engine::deliver::Due;
use crate::machine::{Machine, Plan, Stack, State};
use crate::next::AnyNext;
use crate::plan::Stage;
use crate::private::hooks::Hooks;
use crate::slots::Slots;
use crate::stack::Drive;
use crate::status::Status;
use crate::step::Step;
use crate::transition::Progress;
use crate::variant::{peek, peek_mut, wrap};

/// Owns a stack, queues its states' transitions, and applies them one hook at a time, so that the
/// host can run code of its own in between.
///
/// It lends the stack only for reading, so nothing else can move it. That is why no hook is skipped
/// or repeated unless one panics, and why a queued transition belongs to the very state that asked for it.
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
    quitting: Option<Quit>,
    /// The index of the state that the last step concerned.
    index: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Quit {
    InTurn,
    AtOnce,
}

/// Where a step has led.
enum Reached<M: Machine> {
    Progress(Option<Progress<M::Id>>),
    Result(Due<M>),
}

/// If it is dropped, as in a panic, it ends a call whose state has gone.
struct Unanswered<'a, M: Machine>(&'a mut Stack<M>);

impl<M: Machine> Drop for Unanswered<'_, M> {
    fn drop(&mut self) {
        if M::HAS_CALLS {
            self.0.drop_unanswerable_calls();
        }
    }
}

impl<M: Machine> Stepper<M> {
    /// Takes over a stack.
    #[inline]
    pub fn new<S>(stack: S) -> Self
    where
        M: Machine<Stack = S>,
        S: Deref<Target: Deref<Target = Stack<M>>>,
    {
        Self { stack, plan: None, target: None, queue: Slots::empty(), quitting: None, index: 0 }
    }

    /// Whether a transition is under way or queued.
    #[inline]
    #[must_use]
    pub fn is_moving(&self) -> bool {
        self.plan.is_some()
            || self.quitting.is_some()
            || !self.queue.is_empty()
            || self.stack.stranded_script().is_some()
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
    /// Hands `next` back if another kind of state is there, or that one is a script or has queued one
    /// already.
    #[inline]
    pub fn queue(&mut self, index: usize, next: impl Into<AnyNext<M>>) -> Result<(), AnyNext<M>> {
        let next = next.into();
        if self.stack.id_at(index) != Some(next.from)
            || self.stack.has_script_at(index)
            || self.queued_by(index).is_some()
        {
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
        self.start_reset(wrap(initial));
        Ok(())
    }

    #[inline]
    pub(crate) fn start_reset(&mut self, initial: M) {
        self.plan = Some(self.stack.plan_reset(initial));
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
        mut target: M::Stack,
        same: impl FnMut(&M, &M) -> bool,
    ) -> Result<(), M::Stack> {
        if self.plan.is_some() {
            return Err(target);
        }
        self.plan = self.stack.plan_navigation(&mut target, same);
        self.target = self.plan.as_ref().and(Some(target));
        Ok(())
    }

    /// Starts the host's [`quit`](Stack::quit), once the transition under way is over.
    pub fn quit(&mut self) {
        self.quitting.get_or_insert(Quit::InTurn);
    }

    /// Starts the host's [`force_quit`](Stack::force_quit). It cuts short a transition that is under
    /// way, and each state that has entered still exits once.
    pub fn force_quit(&mut self) {
        self.quitting = Some(Quit::AtOnce);
    }

    /// The index of the state that the last step concerned, or after a report, of the top state. It
    /// is covered if it moves beneath an interrupt, or gets the result of one.
    #[must_use]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The state at that [`index`](Self::index), if it is a `T`.
    #[must_use]
    pub fn current<T: State<M>>(&self) -> Option<&T> {
        peek(self.stack.slots.live().get(self.index)?.as_ref()?)
    }

    /// The same, to change.
    pub fn current_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        peek_mut(self.stack.slots.live_mut().get_mut(self.index)?.as_mut()?)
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
        let due = match self.step(cx) {
            Reached::Progress(progress) => return Ok(progress),
            Reached::Result(due) => due,
        };
        let (receiver, answer) = (due.index, self.stack.deliver(cx, due)?);
        Ok(self.answered(receiver, answer))
    }

    /// [`advance`](Self::advance), for a machine with the option `async`.
    ///
    /// # Errors
    ///
    /// That of an `on_return`, which ends its transition.
    pub async fn advance_async<C: ?Sized, E>(
        &mut self,
        cx: &mut C,
    ) -> Result<Option<Progress<M::Id>>, E>
    where
        M: DriveAsync<C, E>,
    {
        let due = match self.step(cx) {
            Reached::Progress(progress) => return Ok(progress),
            Reached::Result(due) => due,
        };
        let (receiver, answer) = (due.index, self.stack.deliver_async(cx, due).await?);
        Ok(self.answered(receiver, answer))
    }

    #[inline]
    fn step<C: ?Sized>(&mut self, cx: &mut C) -> Reached<M>
    where
        M: Hooks<C>,
    {
        loop {
            if M::HAS_SCRIPTS && self.plan.is_none() {
                self.plan = self.stack.plan_abandoning();
            }
            if self.quitting.is_some() {
                self.start_quitting();
            }
            // The host may have given any state a new `Nested`, through `get_mut`.
            if M::HAS_NESTED && self.plan.is_none() {
                (0..self.stack.depth()).for_each(|index| self.stack.adopt(index, cx));
            }
            while self.plan.is_none() {
                let Some((index, step)) = self.queue.remove(0) else {
                    return Reached::Progress(None);
                };
                self.start(index, step);
            }
            if let Some(dropped) = self.drop_the_request_of_an_exited_state() {
                return Reached::Progress(Some(Progress::Dropped(dropped)));
            }
            // The plan is out while the user's code runs, so that a panic there ends it.
            let Some(mut plan) = self.plan.take() else { continue };
            let unanswered = Unanswered(&mut self.stack);
            let progress = unanswered.0.advance::<true, C>(
                &mut plan,
                cx,
                self.target.as_mut().map(|target| &mut ***target),
                |from, by| {
                    let moved = self
                        .queue
                        .live_mut()
                        .iter_mut()
                        .flatten()
                        .filter(|(index, _)| *index >= from);
                    moved.for_each(|(index, _)| *index = index.wrapping_add_signed(by));
                },
            );
            mem::forget(unanswered);
            let end = if let Some(Progress::Applied(_)) = progress {
                self.stack.depth()
            } else {
                self.stack.end(&plan)
            };
            self.index = end.saturating_sub(1);
            match (progress, plan.stage) {
                (None, Stage::Refused) => {
                    return Reached::Progress(plan.cause.from.map(Progress::Refused));
                }
                (None, _) => match self.stack.due(&mut plan) {
                    Some(due) => return Reached::Result(due),
                    None => continue,
                },
                (Some(_), Stage::Done) if !self.stack.has_due(&plan) => self.target = None,
                (Some(_), _) => self.plan = Some(plan),
            }
            return Reached::Progress(progress);
        }
    }

    #[inline]
    fn start(&mut self, index: usize, step: Step<M>) {
        self.plan = match self.stack.plan(index, step) {
            Ok(plan) => Some(plan),
            Err(Status::Refused) => Some(self.stack.refusal(index)),
            Err(_) => None,
        };
    }

    fn answered(&mut self, receiver: usize, answer: Step<M>) -> Option<Progress<M::Id>> {
        self.index = receiver;
        self.start(receiver, answer);
        self.stack.id_at(receiver).map(Progress::Answered)
    }

    #[inline]
    fn queued_by(&self, index: usize) -> Option<usize> {
        self.queue.live().iter().flatten().position(|(asker, _)| *asker == index)
    }

    #[inline]
    fn drop_the_request_of_an_exited_state(&mut self) -> Option<M::Id> {
        self.plan.as_ref().filter(|plan| plan.stage == Stage::Remove)?;
        self.queue.remove(self.queued_by(self.index)?);
        self.stack.id_at(self.index)
    }

    /// A state that has just entered is reported first, and no interrupt is left without a bottom.
    #[cold]
    fn start_quitting(&mut self) {
        let stage = self.plan.as_ref().map(|plan| (plan.stage, Stack::<M>::above(plan)));
        self.plan = match (self.quitting, stage) {
            (Some(Quit::InTurn), None) => self.stack.plan_quit(),
            (Some(Quit::InTurn), _)
            | (_, Some((Stage::Cover | Stage::Report, _) | (Stage::Remove, 1..))) => return,
            (_, Some((stage @ Stage::Remove, _))) => {
                self.stack.plan_quit().map(|quit| Plan::<M> { stage, ..quit })
            }
            _ => self.stack.plan_forced_quit(),
        };
        self.quitting = None;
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
