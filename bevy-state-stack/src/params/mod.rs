//! The system parameters through which a state is read, changed and moved.

mod query;
mod read_only;
mod single;
mod stack;
mod state;

pub use query::{StackIter, StackQuery, TopIter, TopQuery};
pub use read_only::{StackedRef, TopRef};
pub use single::{Stacked, Top};
pub use stack::StackMut;
pub use state::StateMut;
