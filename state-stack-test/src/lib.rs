//! Plays a [`state_stack`] machine, to find what the compiler cannot: inputs that panic, break an
//! invariant or leave the player with no way out, and edges that are never taken.
//!
//! It runs your real states and context, so there is no model to write.
//!
//! ```
//! use state_stack::{Next, state_machine};
//! use state_stack_test::Explorer;
//!
//! #[derive(Debug, Clone, Copy, PartialEq)]
//! enum Key { Select, Escape }
//!
//! impl Key {
//!     const ALL: [Key; 2] = [Key::Select, Key::Escape];
//! }
//!
//! #[derive(Clone)]
//! struct Game { gold: i32 }
//!
//! #[state_machine(context = Game)]
//! #[derive(Clone)]
//! enum Screen {
//!     #[state(initial, push(Shop))]
//!     Field,
//!     Shop,
//! }
//!
//! #[state_machine(Screen)]
//! trait Scene {
//!     #[transition]
//!     fn press(&mut self, game: &mut Game, key: Key) -> Next<Self>;
//! }
//!
//! impl Scene for Field {
//!     fn press(&mut self, _: &mut Game, key: Key) -> Next<Self> {
//!         if key == Key::Select { Next::push(Shop) } else { Next::stay() }
//!     }
//! }
//!
//! impl Scene for Shop {
//!     fn press(&mut self, game: &mut Game, key: Key) -> Next<Self> {
//!         if key == Key::Escape { return Next::pop() }
//!         if game.gold > 0 { game.gold -= 3 } // The bug: it should ask for 3.
//!         Next::stay()
//!     }
//! }
//!
//! fn start() -> (ScreenStack, Game) {
//!     let mut game = Game { gold: 5 };
//!     (ScreenStack::new(&mut game, Field), game)
//! }
//!
//! fn play(stack: &mut ScreenStack, game: &mut Game, key: &Key) {
//!     stack.press(game, *key);
//! }
//!
//! let report = Explorer::new(start, Key::ALL, play)
//!     .home(ScreenId::Field)
//!     .invariant("gold is never negative", |_stack, game| game.gold >= 0)
//!     .run();
//! assert_eq!(report.findings()[0].inputs(), [Key::Select; 3]);
//! ```
//!
//! Start at [`Explorer`]. For tests that play a script of their own, there is [`coverage`]. The
//! examples on the other pages use the game above.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

/// The hidden lines that put the front page's game in scope of a doc example.
macro_rules! example_game {
    () => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/example_game.txt"))
    };
}

mod chart;
mod explorer;
mod game;
mod input_names;
mod misuse;
mod numbers;
mod quote;
mod report;
mod route_tree;
mod search;
mod tuning;
mod watch;

pub use explorer::builder::{AppExplorer, Explorer};
pub use report::finding::Finding;
pub use report::kind::FindingKind;
pub use report::verdict::Report;
pub use watch::listen::coverage;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
