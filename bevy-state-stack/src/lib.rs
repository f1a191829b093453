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

#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;

mod commands;
mod component;
mod conditions;
mod context;
mod current;
mod driver;
mod gates;
mod held;
mod hiding;
mod inbox;
mod machine;
mod params;
mod plugin;
#[cfg(feature = "bevy_reflect")]
mod reflect;
mod requests;
mod schedules;
mod scope;
mod watch;

pub use commands::StackCommandsExt;
pub use component::{StartStack, StateStack};
pub use conditions::{is_visible, on_stack, on_top};
pub use context::StackContext;
pub use driver::rounds::apply_stack_requests;
pub use hiding::WhileHidden;
pub use machine::StackMachine;
pub use params::{StackIter, StackMut, StackQuery, Stacked, StateMut, Top, TopIter, TopQuery};
pub use plugin::StateStackPlugin;
pub use schedules::{OnStackEnter, OnStackExit, OnStackPause, OnStackResume, StackTransitions};
pub use scope::ScopedTo;
pub use watch::{StackCoverage, StackMoved};

/// What a game needs. No name here is in `bevy::prelude`.
pub mod prelude {
    #[doc(no_inline)]
    pub use state_stack::{FromAbove, Next, state_machine};

    #[doc(no_inline)]
    pub use crate::{
        OnStackEnter, OnStackExit, OnStackPause, OnStackResume, ScopedTo, StackCommandsExt,
        StackContext, StackCoverage, StackMoved, StackMut, StackQuery, StackTransitions, Stacked,
        StartStack, StateMut, StateStack, StateStackPlugin, Top, TopQuery, WhileHidden,
        apply_stack_requests, is_visible, on_stack, on_top,
    };
}
