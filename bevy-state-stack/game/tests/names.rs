//! A name in both preludes would make its import here ambiguous, so checking this file is the test.

#![allow(unused_imports)]

mod both {
    pub use bevy::prelude::*;
    pub use bevy_state_stack::prelude::*;
}

use both::{
    ApplyStackRequests, FromAbove, Nested, Next, OnStackEnter, OnStackExit, OnStackPause,
    OnStackResume, ScopedTo, StackCommandsExt, StackContext, StackCoverage, StackMoved, StackMut,
    StackQuery, StackTransitions, Stacked, StackedRef, StartStack, StateMut, StateStack,
    StateStackPlugin, Top, TopMessages, TopQuery, TopRef, WhileCovered, WhileHidden, is_visible,
    on_stack, on_top, state_machine,
};
