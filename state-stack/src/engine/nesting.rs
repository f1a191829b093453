//! How a stack inside a state follows its owner.

use crate::engine::moves::Hook;
use crate::machine::{Extras, Handle, Machine, Stack, Storage};
use crate::presence::Presence;
use crate::private::hooks::{Context, Hooks};

impl<M: Machine, L: Storage<M>> Stack<M, L> {
    /// Takes the states to be as `presence` says, at any depth, and runs no hooks.
    pub(crate) fn assume(&mut self, presence: Presence) {
        self.slots.extras_mut().set_presence(presence);
        if M::HAS_NESTED {
            let beneath = if presence == Presence::Absent { presence } else { Presence::Covered };
            for (height, state) in self.slots.live_mut().iter_mut().flatten().rev().enumerate() {
                M::assume_presence(state, if height == 0 { presence } else { beneath });
            }
        }
    }

    /// Lets a `Nested` enter that the state at `index` has been given since it entered itself.
    #[inline]
    pub(crate) fn adopt<C: ?Sized>(&mut self, index: usize, cx: &mut C)
    where
        M: Hooks<C>,
    {
        if M::HAS_NESTED && self.presence() != Presence::Absent {
            let presence =
                if index + 1 == self.depth() { self.presence() } else { Presence::Covered };
            M::lead_nested(self.split_at(index).0, cx, presence);
        }
    }

    fn follow<C: ?Sized>(&mut self, cx: &mut C, new: Presence)
    where
        M: Hooks<C>,
    {
        let old = self.presence();
        self.slots.extras_mut().set_presence(new);
        let Some(top) = self.depth().checked_sub(1).filter(|_| old != new) else { return };
        match (old, new) {
            (Presence::Absent, _) => {
                for index in 0..=top {
                    self.hook(Hook::Enter, index, cx);
                    if index < top || new == Presence::Covered {
                        self.hook(Hook::Pause, index, cx);
                    }
                }
            }
            (_, Presence::Absent) => {
                (0..=top).rev().for_each(|at| self.run_hook(Hook::Exit, at, cx))
            }
            (_, Presence::Covered) => self.hook(Hook::Pause, top, cx),
            (_, Presence::Running) => self.hook(Hook::Resume, top, cx),
        }
    }

    fn objects<C: ?Sized>(&self, cx: &C) -> bool
    where
        M: Context<C>,
    {
        self.iter().rev().any(|state| M::ask(state, cx).is_some())
    }
}

/// An inner stack that can run in an owner whose context is `C`.
#[diagnostic::on_unimplemented(
    message = "this inner machine cannot run with the context `{C}`",
    label = "its hooks follow those of this state",
    note = "give the inner machine the same `context` or none, and a trait with a `#[transition]` method or `driven`"
)]
#[doc(hidden)]
pub trait Follows<C: ?Sized> {
    fn follow(&mut self, cx: &mut C, presence: Presence);
    fn objects(&self, cx: &C) -> bool;
}

#[diagnostic::do_not_recommend]
impl<M: Hooks<C>, L: Storage<M>, C: ?Sized> Follows<C> for Handle<Stack<M, L>, true> {
    fn follow(&mut self, cx: &mut C, presence: Presence) {
        self.0.follow(cx, presence);
    }

    fn objects(&self, cx: &C) -> bool {
        self.0.objects(cx)
    }
}

#[diagnostic::do_not_recommend]
impl<M: Hooks<()>, L: Storage<M>, C: ?Sized> Follows<C> for Handle<Stack<M, L>, false> {
    fn follow(&mut self, _: &mut C, presence: Presence) {
        self.0.follow(&mut (), presence);
    }

    fn objects(&self, _: &C) -> bool {
        self.0.objects(&())
    }
}
