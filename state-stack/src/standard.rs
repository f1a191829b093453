//! The standard library's traits for a stack.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::machine::{Machine, NestedVisitor, Stack, Storage};

/// A breadcrumb, such as `Home > Tabs[Feed > Video]`. A finished stack is the empty string.
impl<M: Machine, L: Storage<M>> fmt::Display for Stack<M, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, state) in self.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " > " }, M::id_of(state))?;
            let mut inside = Brackets { f, outcome: Ok(()) };
            M::visit_nested(state, &mut inside);
            inside.outcome?;
        }
        Ok(())
    }
}

struct Brackets<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    outcome: fmt::Result,
}

impl NestedVisitor for Brackets<'_, '_> {
    fn visit<M: Machine>(&mut self, stack: &Stack<M>, is_shown: bool) {
        if is_shown && self.outcome.is_ok() {
            self.outcome = write!(self.f, "[{stack}]");
        }
    }
}

impl<M: Machine + fmt::Debug, L: Storage<M>> fmt::Debug for Stack<M, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// With any output, any method that waits in a call, and any transition that waits for a guard. The clones get no `enter`.
impl<M: Machine + Clone, L: Storage<M, Extras: Clone, Frames: Clone>> Clone for Stack<M, L> {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        self.iter().for_each(|state| clone.slots.push(state.clone()));
        clone.slots.extras_mut().clone_from(self.slots.extras());
        clone.slots.frames_mut().clone_from(self.slots.frames());
        clone.assume(self.presence());
        clone
    }
}

impl<M: Machine + PartialEq, L: Storage<M, Extras: PartialEq, Frames: PartialEq>> PartialEq
    for Stack<M, L>
{
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
            && self.slots.extras() == other.slots.extras()
            && self.slots.frames() == other.slots.frames()
    }
}

impl<M: Machine + Eq, L: Storage<M, Extras: Eq, Frames: Eq>> Eq for Stack<M, L> {}

impl<M: Machine + Hash, L: Storage<M, Frames: Hash>> Hash for Stack<M, L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.depth().hash(hasher);
        self.iter().for_each(|state| state.hash(hasher));
        self.slots.frames().hash(hasher);
    }
}
