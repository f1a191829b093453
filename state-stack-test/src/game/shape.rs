//! What the search can tell of a stack by itself: its states, the calls that they wait in, and their nested stacks.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use state_stack::__listen::hash_waiting;
use state_stack::{Machine, NestedVisitor, Stack};

use crate::tuning::{EXACT_DEPTH, TOP_STATES};

/// Enough of a stack to tell that it has moved: its depth, its top state, and a hash of what can change beside those.
pub(crate) type Outline<Id> = (usize, Option<Id>, u64);

#[inline]
pub(crate) fn outline_of<M: Machine>(stack: &Stack<M>) -> Outline<M::Id> {
    let depth = stack.depth();
    let hidden = if M::HAS_NESTED {
        shape_of(stack)
    } else if (M::HAS_CALLS || M::HAS_GUARDS) && depth > 1 {
        // A script shows one line after another in the same state.
        let mut hasher = FixedState::default().build_hasher();
        hash_waiting(stack, depth - 2, &mut hasher);
        hasher.finish()
    } else {
        0
    };
    (depth, stack.top().map(M::id_of), hidden)
}

/// A hash that leaves out hidden tabs and the bottom of a deep stack, so that shapes stay few.
pub(crate) fn shape_of<M: Machine>(stack: &Stack<M>) -> u64 {
    let mut writer = Writer { hasher: FixedState::default().build_hasher(), is_exact: false };
    writer.visit(stack, true);
    writer.hasher.finish()
}

/// All of it, with no hash that might collide.
pub(crate) fn write_exactly<M: Machine>(stack: &Stack<M>, bytes: &mut Vec<u8>) {
    bytes.clear();
    Writer { hasher: Bytes(bytes), is_exact: true }.visit(stack, true);
}

struct Writer<H> {
    hasher: H,
    is_exact: bool,
}

impl<H: Hasher> NestedVisitor for Writer<H> {
    fn visit<M: Machine>(&mut self, stack: &Stack<M>, is_shown: bool) {
        let depth = stack.depth();
        let (written, states) = match (self.is_exact, is_shown) {
            (true, _) => (depth, depth),
            (false, true) if depth <= EXACT_DEPTH => (depth, TOP_STATES),
            (false, true) => (depth.next_power_of_two(), TOP_STATES),
            (false, false) => (0, 0),
        };
        self.hasher.write_usize(2 * written + usize::from(is_shown));
        for (index, state) in (0..depth).rev().zip(stack.iter().rev()).take(states) {
            M::id_of(state).hash(&mut self.hasher);
            hash_waiting(stack, index, &mut self.hasher);
            M::visit_nested(state, self);
        }
    }
}

struct Bytes<'b>(&'b mut Vec<u8>);

impl Hasher for Bytes<'_> {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        FixedState::default().hash_one(&self.0)
    }
}

pub(crate) fn breadcrumb<M: Machine>(stack: &M::Stack) -> String {
    match stack.depth() {
        0 => "(finished)".to_owned(),
        1..=TOP_STATES => stack.to_string(),
        depth => {
            let top = stack.iter().rev().take(TOP_STATES / 2).rev();
            let below = format!("({} more)", depth - top.len());
            top.fold(below, |text, state| format!("{text} > {}", M::id_of(state)))
        }
    }
}
