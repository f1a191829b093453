//! Tells the transitions of the stack under test from those of other stacks of its machine.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use state_stack::{Coverage, Edge, Graph, Transition, TransitionKind};

use crate::listen::{Listening, listen};

/// The depth and the top state.
pub(crate) type Outline<Id> = (usize, Option<Id>);

struct Heard<Id: 'static> {
    coverage: Coverage<Id>,
    /// The address of the stack under test, and whether it has moved during this input.
    own: usize,
    has_own_moved: bool,
    /// What has been heard from other addresses during this input.
    others: Vec<(usize, Transition<Id>)>,
    /// Where `play` last took the stack to.
    lent_to: Option<usize>,
}

pub(crate) struct Edges<Id: 'static> {
    heard: Rc<RefCell<Heard<Id>>>,
    /// Ends once every edge is taken, which makes the rest of the search faster.
    listening: Option<Listening>,
}

impl<Id: Copy + Ord + Display + 'static> Edges<Id> {
    pub fn new(graph: Graph<Id>) -> Self {
        let heard = Rc::new(RefCell::new(Heard {
            coverage: Coverage::new(graph),
            own: 0,
            has_own_moved: false,
            others: Vec::new(),
            lent_to: None,
        }));
        let shared = Rc::clone(&heard);
        let listening = listen(move |stack, transition| {
            let mut heard = shared.borrow_mut();
            if stack == heard.own {
                heard.has_own_moved = true;
                heard.coverage.record(transition);
            } else {
                heard.others.push((stack, transition));
            }
        });
        Self { heard, listening: Some(listening) }
    }

    pub fn missed(&self) -> Vec<Edge<Id>> {
        self.heard.borrow().coverage.missed().collect()
    }

    pub fn any_missed(&self, wanted: impl FnMut(Edge<Id>) -> bool) -> bool {
        self.heard.borrow().coverage.missed().any(wanted)
    }

    /// A stack moves on its way out of `start`, so its address tells nothing there. The edges that
    /// `start` takes count if it can have made no other stack of this machine.
    pub fn after_first_start(&mut self, now: Outline<Id>) {
        let Heard { coverage, others, .. } = &mut *self.heard.borrow_mut();
        let stacks = others.iter().filter(|(_, it)| it.kind() == TransitionKind::Start).count();
        if stacks <= 1 && others.last().is_some_and(|(_, last)| ends_at(last, now)) {
            others.iter().for_each(|(_, transition)| coverage.record(*transition));
        }
    }

    /// Follows the stack at this address from now on.
    pub fn follow(&mut self, stack: usize) {
        self.forget_others();
        let mut heard = self.heard.borrow_mut();
        heard.own = stack;
        if heard.coverage.missed().len() == 0 {
            self.listening = None;
        }
    }

    pub fn forget_others(&mut self) {
        let mut heard = self.heard.borrow_mut();
        heard.others.clear();
        heard.has_own_moved = false;
    }

    /// `play` may lend the stack to a host that owns its own, and take it back. Then it has changed
    /// with nothing heard from its address, to just what another address last reported.
    #[inline]
    pub fn after_input(&mut self, now: Outline<Id>, has_changed: bool) {
        if self.listening.is_some() {
            self.claim_lent(now, has_changed);
        }
    }

    #[inline(never)]
    fn claim_lent(&mut self, now: Outline<Id>, has_changed: bool) {
        let Heard { coverage, has_own_moved, others, lent_to, .. } = &mut *self.heard.borrow_mut();
        if !std::mem::take(has_own_moved) {
            let may_be_ours = |stack| has_changed || *lent_to == Some(stack);
            let last = others.iter().rfind(|(stack, it)| may_be_ours(*stack) && ends_at(it, now));
            if let Some((host, _)) = last {
                *lent_to = Some(*host);
                let ours = others.iter().filter(|(stack, _)| stack == host);
                ours.for_each(|(_, transition)| coverage.record(*transition));
            }
        }
        others.clear();
    }
}

fn ends_at<Id: Copy + Eq>(transition: &Transition<Id>, outline: Outline<Id>) -> bool {
    // Beneath an interrupt that stayed, a transition does not say which state is on top.
    transition.depth() == outline.0 && (transition.above() > 0 || transition.to() == outline.1)
}
