use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use crate::bounds::Initial;
use crate::engine::nesting::Follows;
use crate::machine::{Extras, Handle, Machine, NestedVisitor, Stack};
use crate::presence::Presence;
use crate::slots::Slots;
use crate::variant::wrap;

/// A field of a state that holds a stack of another machine, or `N` of them as tabs.
///
/// That machine has `#[state_machine(inner)]`. Its states enter after their owner and exit before
/// it, and the top one pauses and resumes with it. This dereferences to the stack that is shown.
/// Leave out the third parameter.
///
/// ```
/// use state_stack::{Nested, Next, state_machine};
///
/// #[state_machine(inner, driven)]
/// enum Page {
///     #[state(initial, push(Video))]
///     Feed,
///     #[state(initial)]
///     Search,
///     Video,
/// }
///
/// #[state_machine(driven)]
/// enum Screen {
///     #[state(initial)]
///     Tabs { pages: Nested<Page, 2> },
/// }
///
/// let pages = Nested::tabs([Nested::new(Feed), Nested::new(Search)]);
/// let mut stack = ScreenStack::new(Tabs { pages });
/// stack.get_mut::<Tabs>().unwrap().pages.drive(|_: &mut Feed| Next::push(Video));
/// assert_eq!(stack.to_string(), "Tabs[Feed > Video]");
///
/// stack.get_mut::<Tabs>().unwrap().pages.select(1);
/// assert_eq!(stack.to_string(), "Tabs[Search]");
/// ```
// `K` tells whether the members take a context.
pub struct Nested<M: Machine, const N: usize = 1, K = HandleOf<M>> {
    stacks: [M::Stack; N],
    selected: usize,
    handle: PhantomData<fn() -> K>,
}

/// A machine with the option `inner`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be held in a `Nested`",
    label = "this is not an inner machine",
    note = "add `inner` to the `#[state_machine(..)]` of `{Self}`"
)]
#[doc(hidden)]
pub trait Inner: Machine {
    /// [`Guards`] or [`NoGuards`].
    type Has;
}

#[doc(hidden)]
pub struct Guards;

#[doc(hidden)]
pub struct NoGuards;

#[diagnostic::on_unimplemented(
    message = "the states of `{M}` would leave with their owner, and their guards would not be asked",
    label = "`{M}` has guards, and this state has none",
    note = "add `guard(Question)` to this state, and ask that question when this field's `objects(cx)` is true"
)]
#[doc(hidden)]
pub trait LeavesUnasked<M> {}

#[diagnostic::do_not_recommend]
impl<M> LeavesUnasked<M> for NoGuards {}

type HandleOf<M> = <<M as Machine>::Stack as Deref>::Target;

impl<M: Machine> Nested<M> {
    /// One stack, which starts at `initial`. No hook runs until its owner enters.
    pub fn new(initial: impl Initial<M>) -> Self {
        let mut stack = M::empty_stack();
        stack.insert(wrap(initial), 0);
        Self::from_stack(stack)
    }

    /// One stack whose states have not entered, as from `from_states`.
    pub fn from_stack(stack: M::Stack) -> Self {
        Self::of([stack], 0)
    }
}

impl<M: Machine, const N: usize> Nested<M, N> {
    /// `N` stacks, of which the first is shown.
    pub fn tabs(tabs: [Nested<M>; N]) -> Self {
        Self::of(tabs.map(|Nested { stacks: [stack], .. }| stack), 0)
    }
}

impl<M: Machine, const N: usize, K> Nested<M, N, K> {
    pub(crate) fn of(stacks: [M::Stack; N], selected: usize) -> Self {
        const { assert!(N > 0, "a `Nested` holds one stack or more") };
        const {
            assert!(
                <M::Slots as Slots<M>>::Extras::IS_INNER,
                "a machine in a `Nested` needs the option `inner`"
            )
        };
        let mut nested = Self { stacks, selected, handle: PhantomData };
        assume_nested(&mut nested, Presence::Absent);
        nested
    }

    /// The index of the tab that is shown.
    #[must_use]
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// Any tab.
    ///
    /// # Panics
    ///
    /// If `index` is `N` or more.
    #[must_use]
    #[track_caller]
    pub fn tab(&self, index: usize) -> &M::Stack {
        &self.stacks[index]
    }

    /// Any tab, to move. A hidden one moves as if under an interrupt.
    ///
    /// # Panics
    ///
    /// If `index` is `N` or more.
    #[must_use]
    #[track_caller]
    pub fn tab_mut(&mut self, index: usize) -> &mut M::Stack {
        &mut self.stacks[index]
    }

    #[track_caller]
    fn show<C: ?Sized>(&mut self, cx: &mut C, index: usize)
    where
        HandleOf<M>: Follows<C>,
    {
        assert!(index < N, "there is no tab {index} among {N}");
        let (old, is_running) = (self.selected, self.presence() == Presence::Running);
        self.selected = index;
        if is_running && old != index {
            Follows::follow(&mut *self.stacks[old], cx, Presence::Covered);
            Follows::follow(&mut *self.stacks[index], cx, Presence::Running);
        }
    }

    fn any_objects<C: ?Sized>(&self, cx: &C) -> bool
    where
        HandleOf<M>: Follows<C>,
    {
        self.stacks.iter().any(|stack| Follows::objects(&**stack, cx))
    }
}

impl<M: Machine, const N: usize, S> Nested<M, N, Handle<S, true>> {
    /// Pauses the tab that is shown, and resumes the one at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is `N` or more.
    #[track_caller]
    pub fn select<C: ?Sized>(&mut self, cx: &mut C, index: usize)
    where
        HandleOf<M>: Follows<C>,
    {
        self.show(cx, index);
    }

    /// Whether the guard of any state in any tab objects to leaving. The owner's guard asks this.
    pub fn objects<C: ?Sized>(&self, cx: &C) -> bool
    where
        HandleOf<M>: Follows<C>,
    {
        self.any_objects(cx)
    }
}

/// The same for an inner machine with no context.
impl<M: Machine, const N: usize, S> Nested<M, N, Handle<S, false>> {
    /// Pauses the tab that is shown, and resumes the one at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is `N` or more.
    #[track_caller]
    pub fn select(&mut self, index: usize)
    where
        HandleOf<M>: Follows<()>,
    {
        self.show(&mut (), index);
    }

    /// Whether the guard of any state in any tab objects to leaving.
    pub fn objects(&self) -> bool
    where
        HandleOf<M>: Follows<()>,
    {
        self.any_objects(&())
    }
}

/// What a tab is when the whole is as `presence` says.
fn presence_of_tab(presence: Presence, is_shown: bool) -> Presence {
    if is_shown || presence == Presence::Absent { presence } else { Presence::Covered }
}

/// A state whose context is `C`.
#[doc(hidden)]
pub struct Owner<C: ?Sized>(PhantomData<C>);

impl<C: ?Sized> Owner<C> {
    /// The tab that is shown enters last and exits first.
    pub fn lead<M: Inner, const N: usize>(nested: &mut Nested<M, N>, cx: &mut C, presence: Presence)
    where
        HandleOf<M>: Follows<C>,
    {
        let shown = nested.selected;
        let order = (0..N).filter(|&index| index != shown).chain([shown]);
        let follow = |index: usize| {
            let presence = presence_of_tab(presence, index == shown);
            Follows::follow(&mut *nested.stacks[index], cx, presence);
        };
        if presence == Presence::Absent {
            order.rev().for_each(follow)
        } else {
            order.for_each(follow)
        }
    }

    /// The same, for a state that has no guard.
    pub fn lead_unguarded<M: Inner<Has: LeavesUnasked<M>>, const N: usize>(
        nested: &mut Nested<M, N>,
        cx: &mut C,
        presence: Presence,
    ) where
        HandleOf<M>: Follows<C>,
    {
        Self::lead(nested, cx, presence);
    }
}

#[doc(hidden)]
pub fn assume_nested<M: Machine, const N: usize, K>(
    nested: &mut Nested<M, N, K>,
    presence: Presence,
) {
    for (index, stack) in nested.stacks.iter_mut().enumerate() {
        stack.assume(presence_of_tab(presence, index == nested.selected));
    }
}

#[doc(hidden)]
pub fn visit_nested<M: Machine, const N: usize>(
    nested: &Nested<M, N>,
    visitor: &mut impl NestedVisitor,
) {
    for (index, stack) in nested.stacks.iter().enumerate() {
        visitor.visit::<M>(stack, index == nested.selected);
    }
}

impl<M: Machine, const N: usize, K> Deref for Nested<M, N, K> {
    type Target = M::Stack;

    fn deref(&self) -> &M::Stack {
        &self.stacks[self.selected]
    }
}

impl<M: Machine, const N: usize, K> DerefMut for Nested<M, N, K> {
    fn deref_mut(&mut self) -> &mut M::Stack {
        &mut self.stacks[self.selected]
    }
}

/// The states of a clone have not entered.
impl<M: Machine<Stack: Clone>, const N: usize, K> Clone for Nested<M, N, K> {
    fn clone(&self) -> Self {
        Self::of(self.stacks.clone(), self.selected)
    }
}

impl<M: Machine<Stack: PartialEq>, const N: usize, K> PartialEq for Nested<M, N, K> {
    fn eq(&self, other: &Self) -> bool {
        self.selected == other.selected && self.stacks == other.stacks
    }
}

impl<M: Machine<Stack: Eq>, const N: usize, K> Eq for Nested<M, N, K> {}

impl<M: Machine, const N: usize, K> Hash for Nested<M, N, K>
where
    Stack<M>: Hash,
{
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.selected.hash(hasher);
        self.stacks.iter().for_each(|stack| (***stack).hash(hasher));
    }
}

impl<M: Machine<Stack: fmt::Debug>, const N: usize, K> fmt::Debug for Nested<M, N, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.stacks[..] {
            [only] => only.fmt(f),
            tabs => f
                .debug_struct("Nested")
                .field("selected", &self.selected)
                .field("tabs", &tabs)
                .finish(),
        }
    }
}

/// The stack that is shown.
impl<M: Machine, const N: usize, K> fmt::Display for Nested<M, N, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}
