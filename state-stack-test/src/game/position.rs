//! Where the player is: the top state, followed down through the nested stacks that are shown.

use state_stack::{Machine, NestedVisitor, Stack};

use crate::game::ledger::Ledger;
use crate::numbers::StateNo;
use crate::tuning::TOP_STATES;

#[derive(Clone, Default)]
pub(crate) struct Position {
    /// The innermost top state. `None` if the stack is finished.
    pub top: Option<StateNo>,
    /// The states that hold it, the outermost last.
    pub owners: Vec<StateNo>,
    /// The depths of their stacks and of its own, added up.
    pub height: usize,
    pub is_home: bool,
    pub is_ending: bool,
    /// An owner that would be home, if nothing were open in the stack that it shows.
    pub buried_home: Option<StateNo>,
}

impl Position {
    pub fn of<M: Machine>(stack: &Stack<M>, ledger: &mut Ledger, owner: Option<StateNo>) -> Self {
        let Some(top) = stack.top() else { return Self::default() };
        let number = ledger.number::<M>(M::id_of(top), owner);
        let mut inside = Inside { ledger, owner: number, position: Self::default() };
        M::visit_nested(top, &mut inside);
        let Inside { ledger, mut position, .. } = inside;

        let state = &ledger.chart.states[number];
        if position.is_unwound() {
            position.is_home |= state.is_home;
            position.is_ending |= state.is_ending;
        } else if state.is_home {
            position.buried_home = Some(number);
        }
        position.owners.extend(position.top.map(|_| number));
        position.top.get_or_insert(number);
        position.height += stack.depth();
        position
    }

    /// The top state, and each that holds it.
    pub fn tops(&self) -> impl Iterator<Item = StateNo> {
        self.top.into_iter().chain(self.owners.iter().copied())
    }

    fn is_unwound(&self) -> bool {
        self.height == self.tops().count()
    }
}

/// Follows the first stack that a state shows, or the first in which something is open.
struct Inside<'l> {
    ledger: &'l mut Ledger,
    owner: StateNo,
    position: Position,
}

impl NestedVisitor for Inside<'_> {
    fn visit<M: Machine>(&mut self, stack: &Stack<M>, is_shown: bool) {
        if is_shown && self.position.is_unwound() {
            let position = Position::of(stack, self.ledger, Some(self.owner));
            if self.position.top.is_none() || !position.is_unwound() {
                self.position = position;
            }
        }
    }
}

/// Puts nested machines on the chart, and notes the states that are there with no transition heard.
pub(crate) struct Census<'l> {
    pub ledger: &'l mut Ledger,
    pub owner: Option<StateNo>,
}

impl NestedVisitor for Census<'_> {
    fn visit<M: Machine>(&mut self, stack: &Stack<M>, is_shown: bool) {
        for state in stack.iter().rev().take(TOP_STATES) {
            let number = self.ledger.number::<M>(M::id_of(state), self.owner);
            if is_shown {
                self.ledger.note_reached(number);
                M::visit_nested(state, &mut Census { ledger: self.ledger, owner: Some(number) });
            }
        }
    }
}
