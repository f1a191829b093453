use core::fmt::Display;
use core::ops::DerefMut;

use crate::bounds::{Initial, Interrupt, State};
use crate::engine::load::Loader;
use crate::engine::output::HoldsOutput;
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::graph::check::InvalidStack;
use crate::machine::Machine;
use crate::next::Next;
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::private::variant::{peek, peek_mut, wrap};
use crate::status::Status;

/// Leads from a machine to its stack. Every machine has it.
///
/// With this bound, generic code reads a stack through the members of [`GenericStack`]. To move one,
/// it needs [`Drive`](crate::Drive).
///
/// ```
#[doc = example_machine!()]
/// fn ids<M: HasStack>(stack: &M::Stack) -> Vec<M::Id> {
///     stack.iter().map(M::id_of).collect()
/// }
///
/// assert_eq!(ids::<Screen>(&ScreenStack::new(game, Title)), [Screen::id_for::<Title>()]);
/// assert_eq!(ids::<Screen>(&Screen::empty_stack()), []);
/// ```
pub trait HasStack: Machine {
    /// `ScreenStack` for `Screen`.
    type Stack: DerefMut<Target: DerefMut<Target = GenericStack<Self, Self::StackSlots>>> + Display;

    #[doc(hidden)]
    type StackSlots: Slots<Self>;

    /// A finished stack, which `reset` or `navigate` can start.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::empty_stack().is_finished());
    /// ```
    fn empty_stack() -> Self::Stack;

    /// The stack's `from_states`, for generic code.
    ///
    /// # Errors
    ///
    /// If the graph does not allow these states, bottom first.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(Screen::stack_from_states([Title.into()]).is_ok());
    /// assert!(Screen::stack_from_states([Bag.into()]).is_err());
    /// ```
    fn stack_from_states(
        states: impl IntoIterator<Item = Self>,
    ) -> Result<Self::Stack, InvalidStack> {
        let mut loader = Loader::new();
        states.into_iter().try_for_each(|state| loader.push(state))?;
        let mut stack = Self::empty_stack();
        stack.engine = loader.engine;
        Ok(stack)
    }

    /// The id of the state `S`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert_eq!(Screen::id_for::<Bag>(), ScreenId::Bag);
    /// ```
    #[must_use]
    fn id_for<S: State<Self>>() -> Self::Id {
        S::VARIANT.id
    }
}

/// The members of any machine's stack, which [`Stack`](crate::Stack) reaches through `Deref`.
///
/// Generic code sees just these, and always passes a context: `&mut ()` to a machine that has none.
/// Do not name this type: its parameters are the macro's business.
///
/// ```
#[doc = example_machine!()]
/// fn describe<M: HasStack>(stack: &M::Stack) -> String {
///     match stack.top() {
///         Some(top) => format!("{} at depth {}", M::id_of(top), stack.depth()),
///         None => "finished".to_owned(),
///     }
/// }
///
/// assert_eq!(describe::<Screen>(&ScreenStack::new(game, Title)), "Title at depth 1");
/// ```
pub struct GenericStack<M, L> {
    pub(crate) engine: Engine<M, L>,
}

impl<M: Machine, L: Slots<M>> GenericStack<M, L> {
    /// How many states are on the stack.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()]).unwrap();
    /// assert_eq!(stack.depth(), 2);
    /// ```
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.engine.slots.depth()
    }

    /// Whether the stack is empty. Only `reset` and `navigate` start it again.
    ///
    /// ```
    #[doc = example_machine!()]
    /// assert!(!ScreenStack::new(game, Title).is_finished());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.depth() == 0
    }

    /// The state that runs.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()]).unwrap();
    /// assert_eq!(stack.top(), Some(&Screen::Bag(Bag)));
    /// ```
    #[inline]
    #[must_use]
    pub fn top(&self) -> Option<&M> {
        self.engine.top()
    }

    /// Every state, bottom first.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()]).unwrap();
    /// assert!(stack.iter().map(Screen::name).eq(["Field", "Bag"]));
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.engine.iter()
    }

    /// The highest state that is no overlay, then those above it. If all are overlays, all of them.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::from_states([Title.into(), Pause.into()]).unwrap();
    /// assert!(stack.visible().map(Screen::name).eq(["Title", "Pause"]));
    /// ```
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.engine.iter_from(self.engine.first_visible())
    }

    /// The highest `T`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()]).unwrap();
    /// assert_eq!(stack.get::<Field>(), Some(&Field { steps: 3 }));
    /// ```
    #[inline]
    #[must_use]
    pub fn get<T: State<M>>(&self) -> Option<&T> {
        self.iter().rev().find_map(peek)
    }

    /// The highest `T`, to change. Nothing hands out the enum itself mutably, since swapping a
    /// variant would bypass the graph.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()]).unwrap();
    /// stack.get_mut::<Field>().unwrap().steps += 1;
    /// assert_eq!(stack.get::<Field>(), Some(&Field { steps: 4 }));
    /// ```
    #[inline]
    #[must_use]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        self.engine.slots.live_mut().iter_mut().flatten().rev().find_map(peek_mut)
    }

    /// Takes the value that [`Next::quit_with`] left. A stack that ended in another way has none,
    /// and starting again clears it.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// stack.drive(game, |_: &mut Title, _| Next::quit_with(2));
    /// assert_eq!((stack.take_output(), stack.take_output()), (Some(2), None));
    /// ```
    pub fn take_output<T>(&mut self) -> Option<T>
    where
        L: HoldsOutput<M, T>,
    {
        self.engine.slots.take_output()
    }

    /// Exits every state, top first, and enters `initial`. It also restarts a finished stack.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()]).unwrap();
    /// stack.reset(game, Title);
    /// assert_eq!(stack.to_string(), "Title");
    /// ```
    pub fn reset<C: ?Sized>(&mut self, cx: &mut C, initial: impl Initial<M>)
    where
        M: Hooks<C>,
    {
        let plan = self.engine.plan_reset(wrap(initial));
        self.engine.execute_for_host(cx, Some(plan), &mut []);
    }

    /// Pauses the top state and enters `state` above it.
    ///
    /// # Errors
    ///
    /// Hands `state` back if the stack is finished, holds that state already, or lacks the one in
    /// its `over`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// assert_eq!(stack.interrupt(game, Pause), Ok(()));
    /// assert_eq!(stack.interrupt(game, Pause), Err(Pause));
    /// ```
    pub fn interrupt<C: ?Sized, S: Interrupt<M>>(&mut self, cx: &mut C, state: S) -> Result<(), S>
    where
        M: Hooks<C>,
    {
        let plan = self.engine.plan_interrupt(state)?;
        self.engine.execute_for_host(cx, Some(plan), &mut []);
        Ok(())
    }

    /// Exits every state, top first.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// stack.quit(game);
    /// assert!(stack.is_finished());
    /// ```
    pub fn quit<C: ?Sized>(&mut self, cx: &mut C)
    where
        M: Hooks<C>,
    {
        self.engine.execute_for_host(cx, self.engine.plan_quit(), &mut []);
    }

    /// Calls `act` on the highest `S`, and applies its transition as that state's own, even from
    /// under an interrupt. Returns `None`, and calls nothing, if there is no `S`.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// assert_eq!(stack.drive(game, |_: &mut Field, _| Next::push(Bag)), None);
    /// let status = stack.drive(game, |_: &mut Title, _| Next::replace(Field { steps: 0 }));
    /// assert_eq!(status, Some(Status::Changed));
    /// ```
    #[inline]
    pub fn drive<S: State<M>, C: ?Sized>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&mut S, &mut C) -> Next<S, M>,
    ) -> Option<Status>
    where
        M: Hooks<C> + Deliver<C>,
    {
        let Ok(status) =
            self.try_drive::<S, C, core::convert::Infallible>(cx, |state, cx| Ok(act(state, cx)));
        status
    }

    /// Like [`drive`](Self::drive), for a closure that can fail. A machine with `error = E` has only
    /// this one, with that `E`.
    ///
    /// # Errors
    ///
    /// That of `act`, or of an `on_return` that its transition leads to.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::new(game, Title);
    /// let outcome = stack.try_drive(game, |_: &mut Title, _| {
    ///     "many".parse().map(|steps| Next::replace(Field { steps }))
    /// });
    /// assert!(outcome.is_err() && stack.get::<Title>().is_some());
    /// ```
    #[inline]
    pub fn try_drive<S: State<M>, C: ?Sized, E>(
        &mut self,
        cx: &mut C,
        act: impl FnOnce(&mut S, &mut C) -> Result<Next<S, M>, E>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<C> + Deliver<C, E>,
    {
        let Some(index) = self.engine.find(S::VARIANT.id, self.depth()) else { return Ok(None) };
        let next = act(self.engine.split_at_as(index, wrap).0, cx)?;
        self.engine.apply_driven(index, cx, next).map(Some)
    }

    /// Turns this stack into `target`, with hooks: a deep link, or a loaded game.
    ///
    /// The states at the bottom stay as they are for as long as their variants agree with the
    /// target's and `same(old, new)` holds. The others exit, top first, and the rest of `target` is
    /// entered. Results that were due from the states that left are cancelled.
    ///
    /// ```
    #[doc = example_machine!()]
    /// let mut stack = ScreenStack::from_states([Field { steps: 9 }.into()])?;
    /// let link = ScreenStack::from_states([Field { steps: 0 }.into(), Bag.into()])?;
    /// assert_eq!(stack.navigate(game, link, |_, _| true), Status::Changed);
    /// assert_eq!((stack.depth(), stack.get::<Field>()), (2, Some(&Field { steps: 9 })));
    /// # Ok::<(), InvalidStack>(())
    /// ```
    pub fn navigate<C: ?Sized>(
        &mut self,
        cx: &mut C,
        mut target: M::Stack,
        same: impl FnMut(&M, &M) -> bool,
    ) -> Status
    where
        M: HasStack + Hooks<C>,
    {
        let target = target.engine.slots.live_mut();
        let plan = self.engine.plan_navigation(target, same);
        self.engine.execute_for_host(cx, plan, target)
    }
}
