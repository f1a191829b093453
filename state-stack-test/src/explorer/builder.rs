//! The explorer, and the two ways to make one.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::ops::Deref;
use std::rc::Rc;

use state_stack::{Machine, Stack};

use crate::game::closures::Closures;
use crate::game::ledger::Named;
use crate::search::rules::Settings;
use crate::tuning::MAX_INPUTS;

/// Plays a game many times over, and reports what goes wrong.
///
/// `M` is the machine, `T` is what the checks get beside the stack, `I` is an input, and `W` is
/// what `start` returns.
///
/// ```
#[doc = example_game!()]
/// Explorer::new(start, Key::ALL, play).home(ScreenId::Field).run().assert_clean();
/// ```
#[must_use = "an explorer does nothing until you call `run`"]
pub struct Explorer<'a, M: Machine, T, I, W = (<M as Machine>::Stack, T)> {
    pub(super) closures: RefCell<Closures<'a, M::Stack, T, I, W>>,
    pub(super) inputs: Vec<I>,
    pub(super) named: Named,
    pub(super) settings: Settings,
}

/// What [`Explorer::for_app`] returns for an app `A`.
///
/// ```
#[doc = example_game!()]
/// fn explorer() -> state_stack_test::AppExplorer<'static, Screen, (ScreenStack, Game), Key> {
///     Explorer::for_app(start, |app| &app.0, Key::ALL, |app, key| play(&mut app.0, &mut app.1, key))
/// }
///
/// assert!(explorer().budget(1_000).run().is_clean());
/// ```
pub type AppExplorer<'a, M, A, I> = Explorer<'a, M, A, I, A>;

impl<'a, M: Machine, T, I: Clone + Debug> Explorer<'a, M, T, I> {
    /// `start` makes a new game: a stack, and whatever else `play` needs. `play` gives it one of
    /// `inputs`. The same inputs from a new game must always do the same.
    pub fn new<S>(
        start: impl Fn() -> (S, T) + 'a,
        inputs: impl IntoIterator<Item = I>,
        mut play: impl FnMut(&mut S, &mut T, &I) + 'a,
    ) -> Self
    where
        S: Deref<Target: Deref<Target = Stack<M>>>,
        M: Machine<Stack = S>,
    {
        let closures = Closures::new(
            Box::new(start),
            Rc::new(|(stack, world)| (stack, world)),
            Box::new(move |(stack, world), input| {
                play(stack, world, input);
                stack
            }),
        );
        Self::of(closures, inputs)
    }
}

impl<'a, M: Machine, A, I: Clone + Debug> AppExplorer<'a, M, A, I> {
    /// For an app that owns its stack, which `stack` points to. The other closures get the stack and the app.
    ///
    /// ```
    #[doc = example_game!()]
    /// struct App { screens: ScreenStack, game: Game }
    ///
    /// let new_app = || {
    ///     let (screens, game) = start();
    ///     App { screens, game }
    /// };
    /// let press = |app: &mut App, key: &Key| _ = app.screens.press(&mut app.game, *key);
    /// let explorer = Explorer::for_app(new_app, |app| &app.screens, Key::ALL, press);
    /// assert!(!explorer.invariant("no debt", |_, app| app.game.gold >= 0).run().is_clean());
    /// ```
    pub fn for_app<S>(
        start: impl Fn() -> A + 'a,
        stack: impl Fn(&A) -> &S + 'a,
        inputs: impl IntoIterator<Item = I>,
        mut play: impl FnMut(&mut A, &I) + 'a,
    ) -> Self
    where
        S: Deref<Target: Deref<Target = Stack<M>>>,
        M: Machine<Stack = S>,
    {
        let stack = Rc::new(stack);
        let viewed = Rc::clone(&stack);
        let closures = Closures::new(
            Box::new(start),
            Rc::new(move |app| (viewed(app), app)),
            Box::new(move |app, input| {
                play(app, input);
                stack(app)
            }),
        );
        Self::of(closures, inputs)
    }
}

impl<'a, M: Machine, T, I, W> Explorer<'a, M, T, I, W> {
    fn of(closures: Closures<'a, M::Stack, T, I, W>, inputs: impl IntoIterator<Item = I>) -> Self {
        let inputs = inputs.into_iter().take(MAX_INPUTS + 1).collect();
        Self {
            closures: RefCell::new(closures),
            inputs,
            named: Named::default(),
            settings: Settings::default(),
        }
    }
}

impl<M: Machine, T, I: Debug, W> Debug for Explorer<'_, M, T, I, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let homes: Vec<_> = self.named.homes.iter().map(|home| &home.name).collect();
        f.debug_struct("Explorer")
            .field("inputs", &self.inputs)
            .field("homes", &homes)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
