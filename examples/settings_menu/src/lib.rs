//! A desk lamp's settings menu, for a 128 by 64 display and four buttons. It needs neither `std`
//! nor an allocator. Start reading at `screens.rs`.
//!
//! `cargo run --manifest-path examples/settings_menu/Cargo.toml --example frames`
//!
//! The firmware owns the buttons and the display, and calls the stack:
//!
//! ```
//! use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
//! use settings_menu::{Button, ScreenStack, Settings};
//!
//! fn on_button<D: DrawTarget<Color = BinaryColor>>(
//!     button: Button,
//!     stack: &mut ScreenStack,
//!     settings: &mut Settings,
//!     display: &mut D,
//! ) -> Result<(), D::Error> {
//!     stack.press(settings, button);
//!     stack.draw(settings, display)
//! }
//! ```

#![no_std]

mod draw;
mod screens;
mod settings;
mod tree;

pub use screens::{Button, Home, LowBattery, Screen, ScreenId, ScreenStack};
pub use settings::Settings;
