#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

/// Hidden lines that open an example with two machines.
macro_rules! example_machines {
    () => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/example_machines.txt"))
    };
}

/// The same, and an `app` that runs them, which takes far longer to compile.
macro_rules! example_app {
    () => {
        concat!(
            example_machines!(),
            "\n# let mut app = App::new();",
            "\n# app.add_plugins((StateStackPlugin::new(Title), StateStackPlugin::<Ai>::for_entities()));",
        )
    };
}

#[cfg(all(doctest, feature = "explorer"))]
#[doc = include_str!("../manual.md")]
struct Manual;

mod commands;
mod component;
mod conditions;
mod context;
mod current;
mod driver;
#[cfg(feature = "explorer")]
pub mod explorer;
mod gates;
mod held;
mod inbox;
mod machine;
mod messages;
mod mistakes;
mod nested;
mod params;
mod plugin;
#[cfg(feature = "bevy_reflect")]
mod reflect;
mod requests;
mod restore;
mod schedules;
mod scope;
mod start;
mod watch;

pub use commands::StackCommandsExt;
pub use component::StateStack;
pub use conditions::{is_visible, on_stack, on_top};
pub use context::StackContext;
pub use machine::StackMachine;
pub use messages::TopMessages;
pub use params::{
    StackIter, StackMut, StackQuery, Stacked, StackedRef, StateMut, Top, TopIter, TopQuery, TopRef,
};
pub use plugin::StateStackPlugin;
pub use schedules::{
    ApplyStackRequests, OnStackEnter, OnStackExit, OnStackPause, OnStackResume, StackTransitions,
};
pub use scope::component::ScopedTo;
pub use scope::hiding::{WhileCovered, WhileHidden};
pub use start::StartStack;
pub use watch::{StackCoverage, StackMoved};

/// What a game needs. No name here is in `bevy::prelude`.
pub mod prelude {
    #[doc(no_inline)]
    pub use state_stack::{FromAbove, Nested, Next, state_machine};

    #[doc(no_inline)]
    pub use crate::{
        ApplyStackRequests, OnStackEnter, OnStackExit, OnStackPause, OnStackResume, ScopedTo,
        StackCommandsExt, StackContext, StackCoverage, StackMoved, StackMut, StackQuery,
        StackTransitions, Stacked, StackedRef, StartStack, StateMut, StateStack, StateStackPlugin,
        Top, TopMessages, TopQuery, TopRef, WhileCovered, WhileHidden, is_visible, on_stack,
        on_top,
    };
}
