use core::fmt;

use crate::engine::Engine;
use crate::machine::Hooks;
use crate::slots::Slots;
use crate::variant::{peek, peek_mut, wrap};
use crate::{Initial, Interrupt, Machine, State, TransitionKind};

/// The members that every generated stack has, through `Deref`.
///
/// `ScreenStack` itself has only `new`, `from_states`, `MAX_DEPTH` and your trait's methods. If one
/// of those hides a member here, write `(*stack).depth()`. In a machine with no context,
/// `reset`, `interrupt` and `quit` take no such argument. Do not name this type:
/// its parameters are the macro's business.
///
/// Dropping a stack drops its states top first, and runs no hooks.
///
/// ```
#[doc = example_machine!()]
/// let stack = ScreenStack::from_states([Field { steps: 3 }.into(), Bag.into()])?;
/// assert_eq!(stack.depth(), 2);
/// assert_eq!(stack.top().map(Screen::id), Some(ScreenId::Bag));
/// assert_eq!(stack.to_string(), "Field > Bag");
/// # Ok::<(), InvalidStack>(())
/// ```
pub struct Stack<M, L, const CONTEXT: bool = true> {
    pub(crate) engine: Engine<M, L>,
}

#[inline]
#[doc(hidden)]
pub fn start<M: Hooks<C>, C: ?Sized, L: Slots<M>, const CONTEXT: bool>(
    cx: &mut C,
    initial: impl Initial<M>,
) -> Stack<M, L, CONTEXT> {
    let mut stack = Stack { engine: Engine::empty() };
    stack.restart(cx, TransitionKind::Start, wrap(initial));
    stack
}

#[inline(always)]
#[doc(hidden)]
pub fn engine<M: Machine, L: Slots<M>, const CONTEXT: bool>(
    stack: &Stack<M, L, CONTEXT>,
) -> &Engine<M, L> {
    &stack.engine
}

#[inline(always)]
#[doc(hidden)]
pub fn engine_mut<M: Machine, L: Slots<M>, const CONTEXT: bool>(
    stack: &mut Stack<M, L, CONTEXT>,
) -> &mut Engine<M, L> {
    &mut stack.engine
}

impl<M: Machine, L: Slots<M>, const CONTEXT: bool> Stack<M, L, CONTEXT> {
    /// How many states are on the stack.
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.engine.slots.depth()
    }

    /// Whether the stack is empty. Calls on a finished stack do nothing, except `reset`.
    #[inline]
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.depth() == 0
    }

    /// The state that runs.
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
    #[must_use]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        self.engine.slots.live_mut().iter_mut().flatten().rev().find_map(peek_mut)
    }

    fn restart<C: ?Sized>(&mut self, cx: &mut C, kind: TransitionKind, state: M)
    where
        M: Hooks<C>,
    {
        self.engine.reset(cx, self.engine.origin(true), kind, state);
    }

    fn try_interrupt<C: ?Sized, S: Interrupt<M>>(&mut self, cx: &mut C, state: S) -> Result<(), S>
    where
        M: Hooks<C>,
    {
        if !self.engine.accepts_interrupt(S::VARIANT.0) {
            return Err(state);
        }
        self.engine.interrupt(cx, self.engine.origin(true), wrap(state));
        Ok(())
    }
}

/// For a machine with a context.
impl<M: Machine, L: Slots<M>> Stack<M, L, true> {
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
        self.restart(cx, TransitionKind::Reset, wrap(initial));
    }

    /// Pauses the top state and enters `state` above it.
    ///
    /// # Errors
    ///
    /// Hands `state` back if the stack is finished or holds that state already.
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
        self.try_interrupt(cx, state)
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
        self.engine.quit(cx, self.engine.origin(true));
    }
}

/// For a machine without a context.
///
/// ```
/// # use state_stack::{Next, state_machine};
/// #[state_machine]
/// enum Guard {
///     #[state(initial)]
///     Patrol,
///     #[state(interrupt)]
///     Stagger,
/// }
/// # #[state_machine(Guard)]
/// # trait Think { #[transition] fn think(&mut self) -> Next<Self> { Next::stay() } }
/// # impl Think for Patrol {} impl Think for Stagger {}
///
/// let mut stack = GuardStack::new(Patrol);
/// assert!(stack.interrupt(Stagger).is_ok());
/// stack.quit();
/// stack.reset(Patrol);
/// assert_eq!(stack.depth(), 1);
/// ```
impl<M: Hooks<()>, L: Slots<M>> Stack<M, L, false> {
    /// Exits every state, top first, and enters `initial`. It also restarts a finished stack.
    pub fn reset(&mut self, initial: impl Initial<M>) {
        self.restart(&mut (), TransitionKind::Reset, wrap(initial));
    }

    /// Pauses the top state and enters `state` above it.
    ///
    /// # Errors
    ///
    /// Hands `state` back if the stack is finished or holds that state already.
    pub fn interrupt<S: Interrupt<M>>(&mut self, state: S) -> Result<(), S> {
        self.try_interrupt(&mut (), state)
    }

    /// Exits every state, top first.
    pub fn quit(&mut self) {
        self.engine.quit(&mut (), self.engine.origin(true));
    }
}

/// A breadcrumb, such as `Field > Items > Confirm`. A finished stack is the empty string.
impl<M: Machine, L: Slots<M>, const CONTEXT: bool> fmt::Display for Stack<M, L, CONTEXT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, state) in self.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " > " }, M::id_of(state))?;
        }
        Ok(())
    }
}

impl<M: Machine + fmt::Debug, L: Slots<M>, const CONTEXT: bool> fmt::Debug
    for Stack<M, L, CONTEXT>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The clones get no `enter`.
impl<M: Machine + Clone, L: Slots<M>, const CONTEXT: bool> Clone for Stack<M, L, CONTEXT> {
    fn clone(&self) -> Self {
        let mut engine = Engine::<M, L>::empty();
        for state in self.iter() {
            engine.slots.push(state.clone());
        }
        Self { engine }
    }
}

impl<M: Machine + PartialEq, L: Slots<M>, const CONTEXT: bool> PartialEq for Stack<M, L, CONTEXT> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
