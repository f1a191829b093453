//! A name in both preludes would make its import here ambiguous, so checking this file is the test.

#![allow(unused_imports)]

mod both {
    pub use bevy::prelude::*;
    pub use bevy_state_stack::prelude::*;
}

use both::{
    FromAbove, Next, OnStackEnter, OnStackExit, OnStackPause, OnStackResume, ScopedTo,
    StackCommandsExt, StackContext, StackCoverage, StackMoved, StackMut, StackQuery,
    StackTransitions, Stacked, StartStack, StateMut, StateStack, StateStackPlugin, Top, TopQuery,
    WhileHidden, apply_stack_requests, is_visible, on_stack, on_top, state_machine,
};
