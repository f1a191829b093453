//! `#[state_machine]` beside popular macros, in the forms that `docs/other-macros.md` gives.
//!
//! The machine here is for rustdoc. Its docs are copied to generated items, where their links must
//! still resolve and their examples must not run again.

#![deny(missing_docs)]

use state_stack::{Next, state_machine};

#[cfg(test)]
mod attributes;
#[cfg(test)]
mod formats;
#[cfg(test)]
mod readers;
#[cfg(test)]
mod traits;
#[cfg(test)]
mod variants;

#[state_machine]
pub enum Screen {
    /// Opens [the bag](Self::Bag), which is a [`Self`] too.
    ///
    /// ```
    /// assert_eq!(other_macros::Screen::from(other_macros::Field).name(), "Field");
    /// ```
    #[state(initial, push(Bag))]
    Field,
    /// Closes to [the field].
    ///
    /// [the field]: Self::Field
    Bag {
        /// Starts anew in each [`Self::Field`].
        cursor: u8,
    },
}

/// What every screen does.
#[state_machine(Screen)]
pub trait Scene {
    /// Never calls [`Self::helper`].
    ///
    ///     assert!(other_macros::ScreenStack::new(other_macros::Field).go().is_finished());
    #[transition]
    fn go(&mut self) -> Next<Self> {
        Next::quit()
    }

    /// Is not on the stack.
    #[skip]
    fn helper(&self) {}
}

impl Scene for Field {}
impl Scene for Bag {}
