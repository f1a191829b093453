use core::hash::{Hash, Hasher};
use core::{fmt, mem};

use crate::bounds::{Initial, Interrupt, State};
use crate::engine::moves::hook;
use crate::engine::plan::Plan;
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::generic_stack::HasStack;
use crate::host::Drive;
use crate::machine::Machine;
use crate::next::Next;
use crate::private::variant::wrap;
use crate::queued::QueuedNext;
use crate::transition::Transition;

/// A transition that the host applies one hook at a time, to run code of its own between them.
///
/// It is checked when it is made, and borrows nothing between steps. If something else moves the
/// stack meanwhile, the stepper gives up. Either that or dropping it leaves the stack valid, with
/// the transition partly applied. Each step reads the id of every state on the stack.
///
/// ```
#[doc = example_machine!()]
/// let mut stack = ScreenStack::from_states([Field { steps: 0 }.into()]).unwrap();
/// let mut stepper = Stepper::transition(&stack, 0, Next::<Field>::push(Bag)).unwrap();
/// let mut advance = |stack: &mut ScreenStack| stepper.advance::<_, ()>(stack, game).unwrap();
///
/// assert_eq!((advance(&mut stack), stack.depth()), (Some(Progress::Paused(ScreenId::Field)), 1));
/// assert_eq!((advance(&mut stack), stack.depth()), (Some(Progress::Entered(ScreenId::Bag)), 2));
/// assert!(matches!(advance(&mut stack), Some(Progress::Applied(_))));
/// assert_eq!(advance(&mut stack), None);
/// ```
#[must_use = "nothing happens until it is advanced"]
pub struct Stepper<M: HasStack> {
    plan: Plan<M>,
    stage: Stage<M>,
    target: Option<M::Stack>,
    /// The ids of the stack as the last step left it.
    shape: u64,
}

enum Stage<M: HasStack> {
    Exit,
    Remove,
    Arrive,
    Enter(M),
    Report { entered: bool },
    Done,
}

/// What one step of a [`Stepper`] did. After each hook, its state is on top of the stack.
///
/// ```
#[doc = example_machine!()]
/// let mut stack = ScreenStack::new(game, Title);
/// let mut quitting = Stepper::<Screen>::quit(&stack).unwrap();
/// let progress = quitting.advance::<_, ()>(&mut stack, game);
/// assert_eq!((progress, stack.depth()), (Ok(Some(Progress::Exiting(ScreenId::Title))), 1));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Progress<Id> {
    /// This state's pause hook has run.
    Paused(Id),
    /// This state's exit hook has run. The next step removes it.
    Exiting(Id),
    /// This state's enter hook has run.
    Entered(Id),
    /// This state's resume hook has run.
    Resumed(Id),
    /// The observer has heard of this transition.
    Applied(Transition<Id>),
    /// This state's `on_return` has run. The next steps apply what it returned.
    Answered(Id),
}

impl<M: HasStack> Stepper<M> {
    #[inline]
    fn new(stack: &M::Stack, plan: Plan<M>) -> Self {
        Self { plan, stage: Stage::Exit, target: None, shape: shape(&stack.engine) }
    }

    /// The transition `next` of the state at `index`, which may be covered. It is `None` if that
    /// stays or is refused, or if the state there is no `S`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::new(game, Title);
    /// assert!(Stepper::transition(&stack, 0, Next::<Title>::quit()).is_some());
    /// assert!(Stepper::transition(&stack, 0, Next::<Title>::stay()).is_none());
    /// ```
    pub fn transition<S: State<M>>(
        stack: &M::Stack,
        index: usize,
        next: Next<S, M>,
    ) -> Option<Self> {
        Self::queued(stack, index, next.into())
    }

    /// As [`transition`](Self::transition), for a transition that has waited.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::new(game, Title);
    /// let from_another_state = QueuedNext::from(Next::<Bag>::pop());
    /// assert!(Stepper::queued(&stack, 0, from_another_state).is_none());
    /// ```
    #[inline]
    pub fn queued(stack: &M::Stack, index: usize, next: QueuedNext<M>) -> Option<Self> {
        stack.engine.id_at(index).filter(|id| *id == next.from)?;
        Some(Self::new(stack, stack.engine.plan(index, next.step)?))
    }

    /// The host's [`reset`](crate::GenericStack::reset).
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = Screen::empty_stack();
    /// let progress = Stepper::<Screen>::reset(&stack, Title).advance::<_, ()>(&mut stack, game);
    /// assert_eq!(progress, Ok(Some(Progress::Entered(ScreenId::Title))));
    /// ```
    pub fn reset(stack: &M::Stack, initial: impl Initial<M>) -> Self {
        Self::new(stack, stack.engine.plan_reset(wrap(initial)))
    }

    /// The host's [`interrupt`](crate::GenericStack::interrupt), or `None` if it is refused.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::new(game, Title);
    /// assert!(Stepper::<Screen>::interrupt(&stack, Pause).is_some());
    /// ```
    pub fn interrupt(stack: &M::Stack, state: impl Interrupt<M>) -> Option<Self> {
        Some(Self::new(stack, stack.engine.plan_interrupt(state).ok()?))
    }

    /// The host's [`quit`](crate::GenericStack::quit), or `None` if the stack is finished.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Stepper::<Screen>::quit(&Screen::empty_stack()).is_none());
    /// ```
    pub fn quit(stack: &M::Stack) -> Option<Self> {
        Some(Self::new(stack, stack.engine.plan_quit()?))
    }

    /// The host's [`navigate`](crate::GenericStack::navigate), or `None` if nothing would change.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::new(game, Title);
    /// assert!(Stepper::<Screen>::navigate(&stack, stack.clone(), |_, _| true).is_none());
    /// ```
    pub fn navigate(
        stack: &M::Stack,
        target: M::Stack,
        same: impl FnMut(&M, &M) -> bool,
    ) -> Option<Self> {
        let plan = stack.engine.plan_navigation(target.engine.slots.live(), same)?;
        Some(Self { target: Some(target), ..Self::new(stack, plan) })
    }

    /// Takes the next step, or returns `None` if there is none left.
    ///
    /// # Errors
    ///
    /// That of an `on_return`, which ends the transition.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// let mut stepper = Stepper::<Screen>::quit(&stack).unwrap();
    /// while let Ok(Some(progress)) = stepper.advance::<_, ()>(&mut stack, game) {
    ///     println!("{progress:?}");
    /// }
    /// assert!(stack.is_finished());
    /// ```
    #[inline]
    pub fn advance<C: ?Sized, E>(
        &mut self,
        stack: &mut M::Stack,
        cx: &mut C,
    ) -> Result<Option<Progress<M::Id>>, E>
    where
        M: Drive<C, E>,
    {
        let engine = &mut stack.engine;
        if shape(engine) != self.shape {
            self.stage = Stage::Done;
        }
        let progress = self.step(engine, cx);
        self.shape = shape(engine);
        progress
    }

    /// The stage is `Done` while the user's code runs, so that a panic there ends the transition.
    #[inline]
    fn step<C: ?Sized, E>(
        &mut self,
        engine: &mut Engine<M, M::StackSlots>,
        cx: &mut C,
    ) -> Result<Option<Progress<M::Id>>, E>
    where
        M: Drive<C, E>,
    {
        loop {
            let (plan, top) = (&mut self.plan, engine.top_id());
            let progress;
            (self.stage, progress) = match mem::replace(&mut self.stage, Stage::Done) {
                Stage::Exit if engine.slots.depth() > plan.keep => {
                    hook!(exit, engine, cx);
                    (Stage::Remove, top.map(Progress::Exiting))
                }
                Stage::Remove => {
                    engine.remove_for(cx, plan);
                    (Stage::Exit, None)
                }
                Stage::Exit if plan.enters() => (Stage::Arrive, None),
                Stage::Exit => {
                    engine.settle(cx, plan);
                    (Stage::Report { entered: false }, top.map(Progress::Resumed))
                }
                Stage::Arrive => {
                    let target = self.target.as_mut().map(|it| it.engine.slots.live_mut());
                    match plan.arrival(engine.slots.depth(), target.unwrap_or_default()) {
                        Some(state) if plan.pauses => {
                            hook!(pause, engine, cx);
                            (Stage::Enter(state), top.map(Progress::Paused))
                        }
                        Some(state) => (Stage::Enter(state), None),
                        None => self.answer(engine, cx)?,
                    }
                }
                Stage::Enter(state) => {
                    engine.slots.push(state);
                    hook!(enter, engine, cx);
                    (Stage::Report { entered: true }, engine.top_id().map(Progress::Entered))
                }
                Stage::Report { entered } => {
                    let cause = plan.cause;
                    engine.report(cx, cause, entered);
                    plan.continue_from(top);
                    (Stage::Arrive, Some(Progress::Applied(engine.transition(cause, entered))))
                }
                Stage::Done => return Ok(None),
            };
            if progress.is_some() {
                return Ok(progress);
            }
        }
    }

    /// Delivers the plan's result, if it has one, and goes on with the receiver's transition.
    fn answer<C: ?Sized, E>(
        &mut self,
        engine: &mut Engine<M, M::StackSlots>,
        cx: &mut C,
    ) -> Result<Taken<M>, E>
    where
        M: Drive<C, E>,
    {
        let Some(result) = self.plan.result() else { return Ok((Stage::Done, None)) };
        let answer = engine.deliver(cx, result)?;
        let plan = engine.plan(engine.slots.depth() - 1, answer);
        let stage = plan.map_or(Stage::Done, |plan| {
            self.plan = plan;
            Stage::Exit
        });
        Ok((stage, engine.top_id().map(Progress::Answered)))
    }
}

/// The stage that a step leads to, and what the host hears of it.
type Taken<M> = (Stage<M>, Option<Progress<<M as Machine>::Id>>);

impl<M: HasStack> fmt::Debug for Stepper<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("kind", &self.plan.cause.kind).finish_non_exhaustive()
    }
}

/// A plan holds for any stack with the same ids, and this tells whether they are.
#[inline]
fn shape<M: HasStack>(engine: &Engine<M, M::StackSlots>) -> u64 {
    let mut hasher = Fnv(0xcbf2_9ce4_8422_2325);
    engine.iter().for_each(|state| M::id_of(state).hash(&mut hasher));
    hasher.finish()
}

/// FNV-1a, since `core` has no hasher that is not deprecated.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// An id is hashed as its discriminant, and a round for each byte of that would dwarf a step.
    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.0 = (self.0 ^ word as u64).wrapping_mul(0x100_0000_01b3);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
