//! What the Bevy plugin needs beyond the public API.

use crate::frames::{Room, Waiting};
use crate::graph::data::{Declared, StateInfo};
use crate::machine::{Extras, Machine, Stack};
pub use crate::machine::{Implies, StateNotMarkedShared};
use crate::next::AnyNext;
use crate::slots::Slots;
use crate::step::Step;
use crate::stepper::Stepper;
use crate::transition::{Transition, TransitionKind};
pub use crate::variant::wrap;

/// The [`back`](crate::Next::back) of the state with this id.
pub fn back<M: Machine>(from: M::Id) -> AnyNext<M> {
    let step = match M::GRAPH.state(from).and_then(|state| state.returns()) {
        Some(_) => M::cancel_result_of(from).map_or(Step::BackWithNoResult, Step::PopWith),
        None => Step::Back,
    };
    AnyNext { from, step }
}

/// As [`Stepper::reset`], for an `initial` state that is in its variant, and a stepper at rest.
pub fn reset<M: Machine>(stepper: &mut Stepper<M>, initial: M) {
    stepper.start_reset(initial);
}

/// What an observer has heard of the push, interrupt, replace or pop by which `from` led to this stack.
#[inline]
pub fn plain_transition<M: Machine>(
    stack: &Stack<M>,
    from: M::Id,
    kind: TransitionKind,
) -> Transition<M::Id> {
    let kind = if kind == TransitionKind::Back { TransitionKind::Pop } else { kind };
    let entered = kind != TransitionKind::Pop;
    let (from, to, depth) = (Some(from), stack.top_id(), stack.depth());
    Transition { kind, from, to, depth, above: 0, by_host: false, entered }
}

/// `edit` must leave each state the variant that it is.
pub fn edit_states<M: Machine>(stack: &mut Stack<M>, edit: impl FnMut(&mut M)) {
    stack.slots.live_mut().iter_mut().flatten().for_each(edit);
}

/// Whether any two of this state are known to be the same.
pub fn has_no_data<Id: Copy + Ord>(state: StateInfo<Id>) -> bool {
    state.declares(Declared::NoData)
}

/// The index of a guard's open question.
pub fn open_question<M: Machine>(stack: &Stack<M>) -> Option<usize> {
    stack.question()
}

/// A number that tells the state at `index` of an inner stack from any that was there before.
pub fn stamp<M: Machine>(stack: &Stack<M>, index: usize) -> Option<u32> {
    *stack.slots.extras().stamps().get(index)?
}

/// Takes the variables of this type that calls keep.
#[diagnostic::on_unimplemented(
    message = "a call keeps a `{T}`, in which a scene could not find the entities",
    label = "this looks into each variable that a call keeps",
    note = "derive `Reflect` for the types of yours in `{T}`"
)]
pub trait Visits<T> {
    fn visit(&mut self, variable: &mut T);
}

/// A frame, or all the frames of a stack.
pub trait Keeps<V> {
    fn visit_kept(&mut self, visitor: &mut V);
}

impl<V> Keeps<V> for () {
    fn visit_kept(&mut self, _: &mut V) {}
}

impl<R: Room<Frame: Keeps<V>>, V> Keeps<V> for Waiting<R> {
    fn visit_kept(&mut self, visitor: &mut V) {
        self.0.all_mut().iter_mut().flatten().for_each(|frame| frame.visit_kept(visitor));
    }
}

/// A machine all of whose kept variables `V` takes.
pub trait KeepsFor<V>: Machine {
    fn visit_kept_in(stack: &mut Stack<Self>, visitor: &mut V);
}

impl<M: Machine<Slots: Slots<M, Frames: Keeps<V>>>, V> KeepsFor<V> for M {
    fn visit_kept_in(stack: &mut Stack<M>, visitor: &mut V) {
        stack.slots.frames_mut().visit_kept(visitor);
    }
}
