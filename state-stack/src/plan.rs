//! A transition as data. It is generic over a machine's types and not over the machine, so that a
//! stack can hold one, and is `Clone` and `PartialEq` exactly when those types are.

use core::ops::Range;

use crate::slots::Slots;
use crate::transition::TransitionKind;

/// Any transition: keep some states at the bottom, let the others exit, and then do one thing.
#[derive(Clone, PartialEq, Eq)]
pub struct Plan<M, Id, Payload> {
    pub(crate) keep: usize,
    pub(crate) then: Then<M, Id, Payload>,
    /// How many states have yet to enter.
    pub(crate) arrivals: usize,
    pub(crate) cause: Cause<Id>,
    pub(crate) stage: Stage,
    pub(crate) afloat: Afloat<Id>,
    /// The states whose guards have had their say, once one has objected.
    pub(crate) approved: Option<Range<usize>>,
    /// Those of them that have objected, a bit for each index modulo 64.
    pub(crate) objected: u64,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Then<M, Id, Payload> {
    Enter(Option<M>),
    /// The last state to exit becomes the one to enter.
    EnterConverted(Conversion<M, Id>),
    EnterPath(Payload),
    /// The state of a call, whose frame is left when that has been taken.
    EnterCalled(Option<Payload>),
    /// The states of another stack, each at the index that it has there.
    EnterTarget,
    /// The same, once they have waited for a guard.
    EnterParkedTarget,
    /// The question of the guard at this index.
    Ask(Option<M>, usize),
    /// With the result to deliver afterwards, if there is one.
    Resume(Option<Payload>),
    LeaveOutput(Option<Payload>),
    /// Resumes, and goes on with the plan that is parked.
    Unpark,
}

/// What `replace_into` does, and the id of the state that it makes.
#[derive(Clone)]
pub(crate) struct Conversion<M, Id>(pub(crate) Id, pub(crate) fn(M) -> M);

/// Two states have just one `From` between them.
impl<M, Id: PartialEq> PartialEq for Conversion<M, Id> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<M, Id: Eq> Eq for Conversion<M, Id> {}

/// What a plan does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Ask,
    Start,
    Exit,
    Remove,
    Resume,
    Pause,
    Enter,
    /// Pauses a state that has entered beneath another.
    Cover,
    Report,
    Done,
    Refused,
}

/// What the observer hears of a transition, apart from where it led.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cause<Id> {
    pub(crate) kind: TransitionKind,
    pub(crate) from: Option<Id>,
    pub(crate) by_host: bool,
}

/// How a plan passes the interrupts that stay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Afloat<Id> {
    pub(crate) are_kept: bool,
    /// The interrupt that made the transition, or that pushed the state which did.
    pub(crate) own: Option<usize>,
    /// How many states on top have been passed.
    pub(crate) above: usize,
    /// The exits under way end at this index.
    pub(crate) floor: usize,
    /// The state at `floor`, if one that stays is beneath it.
    pub(crate) popping: Option<Id>,
}

/// A transition that waits for the answer to a guard's question.
#[doc(hidden)]
pub struct Parked<M, Id, Payload, L> {
    pub(crate) plan: Option<Plan<M, Id, Payload>>,
    /// The indices of the guard and of its question, while that is open.
    pub(crate) asking: Option<(usize, usize)>,
    /// The states that a navigation has yet to enter, last first.
    pub(crate) target: L,
}

impl<M, Id, Payload, L: Slots<M>> Default for Parked<M, Id, Payload, L> {
    fn default() -> Self {
        Self { plan: None, asking: None, target: L::empty() }
    }
}

impl<M: Clone, Id: Clone, Payload: Clone, L: Slots<M, Frames: Clone>> Clone
    for Parked<M, Id, Payload, L>
{
    fn clone(&self) -> Self {
        let mut target = L::empty();
        self.target.live().iter().flatten().for_each(|state| target.push(state.clone()));
        target.frames_mut().clone_from(self.target.frames());
        Self { plan: self.plan.clone(), asking: self.asking, target }
    }
}

/// With no question open, anything here is left over from a panic.
impl<M: PartialEq, Id: PartialEq, Payload: PartialEq, L: Slots<M, Frames: PartialEq>> PartialEq
    for Parked<M, Id, Payload, L>
{
    fn eq(&self, other: &Self) -> bool {
        let are_alike = || {
            self.plan == other.plan
                && self.target.live() == other.target.live()
                && self.target.frames() == other.target.frames()
        };
        self.asking == other.asking && (self.asking.is_none() || are_alike())
    }
}

impl<M: Eq, Id: Eq, Payload: Eq, L: Slots<M, Frames: Eq>> Eq for Parked<M, Id, Payload, L> {}
