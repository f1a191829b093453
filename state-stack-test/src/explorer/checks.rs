//! The options that say what a good game is.

use std::fmt::Display;

use state_stack::Machine;

use crate::explorer::builder::Explorer;
use crate::game::ledger::AnyId;

impl<'a, M: Machine, T, I, W> Explorer<'a, M, T, I, W> {
    /// Adds a check that must hold at the start and after every input.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play)
    ///     .invariant("gold is never negative", |_stack, game| game.gold >= 0)
    ///     .run();
    /// assert_eq!(report.findings()[0].kind(), FindingKind::Invariant);
    /// ```
    pub fn invariant(
        mut self,
        name: impl Into<String>,
        check: impl FnMut(&M::Stack, &T) -> bool + 'a,
    ) -> Self {
        self.settings.invariants.push(name.into());
        self.closures.get_mut().invariants.push(Box::new(check));
        self
    }

    /// Adds a check that must hold at some point, such as that the boss is beaten.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play).reach("a purchase", |_, game| game.gold < 5).run();
    /// assert_eq!(report.route_for("a purchase"), Some(&[Key::Select; 2][..]));
    /// ```
    pub fn reach(
        mut self,
        name: impl Into<String>,
        check: impl FnMut(&M::Stack, &T) -> bool + 'a,
    ) -> Self {
        self.settings.goals.push(name.into());
        self.closures.get_mut().goals.push(Box::new(check));
        self
    }

    /// Asks that the player can always get back to this state, and on from there by one of its
    /// edges. Where no inputs do that, the player is in a trap. Of several homes, any will do.
    ///
    /// Finishing or resetting the stack is no way home, unless the reset leads straight to one. A
    /// home with no edges is an ending. The state may be one of a nested machine.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert_eq!(report.findings()[0].kind(), FindingKind::Trap);
    /// ```
    pub fn home(mut self, state: impl Copy + Ord + Display + 'static) -> Self {
        self.named.homes.push(AnyId::new(state));
        self
    }

    /// Lets a report be clean though this state, or an edge to or from it, was missed. The state
    /// may be one of a nested machine.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, [Key::Escape], play).budget(100);
    /// assert!(!explorer.run().is_clean());
    /// assert!(explorer.excuse(ScreenId::Shop).run().is_clean());
    /// ```
    pub fn excuse(mut self, state: impl Copy + Ord + Display + 'static) -> Self {
        self.named.excused.push(AnyId::new(state));
        self
    }

    /// Lets a report be clean though the edge between these states was missed.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, [Key::Escape], play).budget(100);
    /// assert_eq!(explorer.excuse_edge(ScreenId::Field, ScreenId::Shop).run().missed().len(), 0);
    /// ```
    pub fn excuse_edge<Id: Copy + Ord + Display + 'static>(mut self, from: Id, to: Id) -> Self {
        self.named.excused_edges.push([from, to].map(AnyId::new));
        self
    }

    /// Gives the screen as text, with or without ANSI colours. A finding shows the last picture
    /// before its fault, and the page shows one for each step and each state. Only those are drawn,
    /// so to test your drawing, draw in the closure that plays an input.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play)
    ///     .invariant("no debt", |_, game| game.gold >= 0)
    ///     .picture(|_, game| format!("Gold: {}", game.gold))
    ///     .run();
    /// assert!(report.findings()[0].to_string().contains("Gold: -1"));
    /// ```
    pub fn picture<S: Into<String>>(
        mut self,
        mut draw: impl FnMut(&M::Stack, &T) -> S + 'a,
    ) -> Self {
        self.closures.get_mut().picture =
            Some(Box::new(move |stack, world| draw(stack, world).into()));
        self
    }
}
