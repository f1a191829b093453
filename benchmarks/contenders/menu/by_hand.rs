//! The stack by hand. Each arm changes the stack itself, and knows which states it can meet.

use super::*;
use crate::storage::{Array, Storage};

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant)]
pub enum Screen {
    Field(Field),
    Items(Items),
    List(List),
    Action(Action),
    Confirm(Confirm),
}

pub type Inline = ByHand<Array<Screen, 5>>;
pub type InVec = ByHand<Vec<Screen>>;

pub struct ByHand<S>(S);

macro_rules! hook {
    ($self:ident, $sum:ident, $hook:ident) => {
        #[cfg(feature = "hooks")]
        match $self.0.top() {
            Some(Screen::Field(state)) => state.hook($sum, Hook::$hook),
            Some(Screen::Items(state)) => state.hook($sum, Hook::$hook),
            Some(Screen::List(state)) => state.hook($sum, Hook::$hook),
            Some(Screen::Action(state)) => state.hook($sum, Hook::$hook),
            Some(Screen::Confirm(state)) => state.hook($sum, Hook::$hook),
            None => {}
        }
    };
}

#[cfg_attr(feature = "outlined", inline(never))]
#[cfg_attr(not(feature = "outlined"), inline(always))]
fn call<S, I, R>(
    handler: impl Fn(&mut S, &mut Checksum, I) -> R,
    state: &mut S,
    sum: &mut Checksum,
    input: I,
) -> R {
    handler(state, sum, input)
}

impl<S: Storage<Screen>> ByHand<S> {
    #[inline(always)]
    fn push(&mut self, _sum: &mut Checksum, state: Screen) {
        hook!(self, _sum, Pause);
        self.0.push(state);
        hook!(self, _sum, Enter);
    }

    #[inline(always)]
    fn pop(&mut self, _sum: &mut Checksum) {
        hook!(self, _sum, Exit);
        self.0.pop();
        hook!(self, _sum, Resume);
    }
}

impl<S: Storage<Screen>> Menu for ByHand<S> {
    fn start(_sum: &mut Checksum) -> Self {
        #[allow(unused_mut)]
        let mut menu = Self(S::with(Screen::Field(Field::default())));
        hook!(menu, _sum, Enter);
        menu
    }

    #[inline(never)]
    fn one_frame(&mut self, sum: &mut Checksum, key: Key) -> bool {
        macro_rules! menu {
            ($choice:expr, $child:ident) => {
                match $choice {
                    Choice::Stay => {}
                    Choice::Open(child) => self.push(sum, Screen::$child(child)),
                    Choice::Close => self.pop(sum),
                }
            };
        }
        match self.0.top() {
            None => return false,
            Some(Screen::Field(field)) => match call(Field::choose, field, sum, key) {
                Choice::Stay => {}
                Choice::Open(items) => self.push(sum, Screen::Items(items)),
                // The field is the bottom state, so no other arm asks whether any are left.
                Choice::Close => {
                    self.pop(sum);
                    return false;
                }
            },
            Some(Screen::Items(items)) => menu!(call(Items::choose, items, sum, key), List),
            Some(Screen::List(list)) => menu!(call(List::choose, list, sum, key), Action),
            Some(Screen::Action(action)) => menu!(call(Action::choose, action, sum, key), Confirm),
            Some(Screen::Confirm(confirm)) => {
                if let Some(yes) = call(Confirm::answer, confirm, sum, key) {
                    self.pop(sum);
                    if let Some(Screen::Action(action)) = self.0.top()
                        && call(Action::hear, action, sum, yes)
                    {
                        self.pop(sum);
                    }
                }
            }
        }
        true
    }
}
