use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut};

use crate::bounds::{Initial, Interrupt, State};
use crate::engine::load::Loader;
use crate::engine::slots::Slots;
use crate::engine::visit::Engine;
use crate::generic_stack::{GenericStack, HasStack};
use crate::graph::check::InvalidStack;
use crate::machine::Machine;
use crate::next::Next;
use crate::private::hooks::Hooks;
use crate::private::results::Deliver;
use crate::status::Status;

/// The members that every generated stack has, through `Deref`.
///
/// `ScreenStack` itself has only `new`, `from_states`, `MAX_DEPTH` and your trait's methods. If one
/// of those hides a member here, write `(*stack).depth()`. `drive`, `navigate` and `take_output`
/// come from [`GenericStack`]. In a machine with no context, no member takes such an argument. Do
/// not name this type: its parameters are the macro's business.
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
    generic: GenericStack<M, L>,
}

#[inline]
#[doc(hidden)]
pub fn start<M: Hooks<C>, C: ?Sized, L: Slots<M>, const CONTEXT: bool>(
    cx: &mut C,
    initial: impl Initial<M>,
) -> Stack<M, L, CONTEXT> {
    let mut stack = Stack::default();
    stack.generic.engine.start(cx, initial);
    stack
}

#[doc(hidden)]
pub fn from_states<M: Machine, L: Slots<M>, const CONTEXT: bool>(
    states: impl IntoIterator<Item = M>,
) -> Result<Stack<M, L, CONTEXT>, InvalidStack> {
    let mut loader = Loader::new();
    for state in states {
        loader.push(state)?;
    }
    Ok(Stack::of(loader.engine))
}

#[inline(always)]
#[doc(hidden)]
pub fn engine<M, L, const CONTEXT: bool>(stack: &Stack<M, L, CONTEXT>) -> &Engine<M, L> {
    &stack.generic.engine
}

#[inline(always)]
#[doc(hidden)]
pub fn engine_mut<M, L, const CONTEXT: bool>(
    stack: &mut Stack<M, L, CONTEXT>,
) -> &mut Engine<M, L> {
    &mut stack.generic.engine
}

impl<M: Machine, L: Slots<M>, const CONTEXT: bool> Stack<M, L, CONTEXT> {
    #[inline]
    pub(crate) fn of(engine: Engine<M, L>) -> Self {
        Self { generic: GenericStack { engine } }
    }

    /// How many states are on the stack. See [`GenericStack::depth`].
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.generic.depth()
    }

    /// Whether the stack is empty. See [`GenericStack::is_finished`].
    #[inline]
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.generic.is_finished()
    }

    /// The state that runs. See [`GenericStack::top`].
    #[inline]
    #[must_use]
    pub fn top(&self) -> Option<&M> {
        self.generic.top()
    }

    /// Every state, bottom first. See [`GenericStack::iter`].
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.generic.iter()
    }

    /// The states that show. See [`GenericStack::visible`].
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &M> + ExactSizeIterator + Clone {
        self.generic.visible()
    }

    /// The highest `T`. See [`GenericStack::get`].
    #[must_use]
    pub fn get<T: State<M>>(&self) -> Option<&T> {
        self.generic.get()
    }

    /// The highest `T`, to change. See [`GenericStack::get_mut`].
    #[must_use]
    pub fn get_mut<T: State<M>>(&mut self) -> Option<&mut T> {
        self.generic.get_mut()
    }
}

/// For a machine with a context.
impl<M: Machine, L: Slots<M>> Stack<M, L, true> {
    /// See [`GenericStack::reset`].
    pub fn reset<C: ?Sized>(&mut self, cx: &mut C, initial: impl Initial<M>)
    where
        M: Hooks<C>,
    {
        self.generic.reset(cx, initial);
    }

    /// See [`GenericStack::interrupt`].
    ///
    /// # Errors
    ///
    /// Hands `state` back if it is refused.
    pub fn interrupt<C: ?Sized, S: Interrupt<M>>(&mut self, cx: &mut C, state: S) -> Result<(), S>
    where
        M: Hooks<C>,
    {
        self.generic.interrupt(cx, state)
    }

    /// See [`GenericStack::quit`].
    pub fn quit<C: ?Sized>(&mut self, cx: &mut C)
    where
        M: Hooks<C>,
    {
        self.generic.quit(cx);
    }
}

/// For a machine without a context.
///
/// ```
/// # use state_stack::{Next, state_machine};
/// #[state_machine(driven)]
/// enum Guard {
///     #[state(initial)]
///     Patrol,
///     #[state(interrupt)]
///     Stagger,
/// }
///
/// let mut stack = GuardStack::new(Patrol);
/// assert!(stack.interrupt(Stagger).is_ok());
/// stack.drive(|_: &mut Stagger| Next::pop());
/// assert_eq!(stack.try_drive(|_: &mut Patrol| Err("asleep")), Err("asleep"));
/// stack.quit();
/// stack.reset(Patrol);
/// stack.navigate(GuardStack::from_states([Patrol.into(), Stagger.into()])?, |_, _| true);
/// assert_eq!(stack.to_string(), "Patrol > Stagger");
/// # Ok::<(), state_stack::InvalidStack>(())
/// ```
impl<M: Machine, L: Slots<M>> Stack<M, L, false> {
    /// See [`GenericStack::reset`].
    pub fn reset(&mut self, initial: impl Initial<M>)
    where
        M: Hooks<()>,
    {
        self.generic.reset(&mut (), initial);
    }

    /// See [`GenericStack::interrupt`].
    ///
    /// # Errors
    ///
    /// Hands `state` back if it is refused.
    pub fn interrupt<S: Interrupt<M>>(&mut self, state: S) -> Result<(), S>
    where
        M: Hooks<()>,
    {
        self.generic.interrupt(&mut (), state)
    }

    /// See [`GenericStack::quit`].
    pub fn quit(&mut self)
    where
        M: Hooks<()>,
    {
        self.generic.quit(&mut ());
    }

    /// See [`GenericStack::drive`].
    #[inline]
    pub fn drive<S: State<M>>(&mut self, act: impl FnOnce(&mut S) -> Next<S, M>) -> Option<Status>
    where
        M: Hooks<()> + Deliver<()>,
    {
        self.generic.drive(&mut (), |state, ()| act(state))
    }

    /// See [`GenericStack::try_drive`].
    ///
    /// # Errors
    ///
    /// That of `act`, or of an `on_return` that its transition leads to.
    #[inline]
    pub fn try_drive<S: State<M>, E>(
        &mut self,
        act: impl FnOnce(&mut S) -> Result<Next<S, M>, E>,
    ) -> Result<Option<Status>, E>
    where
        M: Hooks<()> + Deliver<(), E>,
    {
        self.generic.try_drive(&mut (), |state, ()| act(state))
    }

    /// See [`GenericStack::navigate`].
    pub fn navigate(&mut self, target: M::Stack, same: impl FnMut(&M, &M) -> bool) -> Status
    where
        M: HasStack + Hooks<()>,
    {
        self.generic.navigate(&mut (), target, same)
    }
}

impl<M, L, const CONTEXT: bool> Deref for Stack<M, L, CONTEXT> {
    type Target = GenericStack<M, L>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.generic
    }
}

impl<M, L, const CONTEXT: bool> DerefMut for Stack<M, L, CONTEXT> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.generic
    }
}

/// An empty stack.
impl<M: Machine, L: Slots<M>, const CONTEXT: bool> Default for Stack<M, L, CONTEXT> {
    fn default() -> Self {
        Self::of(Engine::empty())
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

/// The clones get no `enter`, and an output is left out.
impl<M: Machine + Clone, L: Slots<M>, const CONTEXT: bool> Clone for Stack<M, L, CONTEXT> {
    fn clone(&self) -> Self {
        let mut engine = Engine::<M, L>::empty();
        for state in self.iter() {
            engine.slots.push(state.clone());
        }
        Self::of(engine)
    }
}

impl<M: Machine + PartialEq, L: Slots<M>, const CONTEXT: bool> PartialEq for Stack<M, L, CONTEXT> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<M: Machine + Eq, L: Slots<M>, const CONTEXT: bool> Eq for Stack<M, L, CONTEXT> {}

impl<M: Machine + Hash, L: Slots<M>, const CONTEXT: bool> Hash for Stack<M, L, CONTEXT> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.depth().hash(hasher);
        self.iter().for_each(|state| state.hash(hasher));
    }
}
