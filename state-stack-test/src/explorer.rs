//! The builder.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::Deref;

use indexmap::IndexSet;
use state_stack::{Machine, Stack};

use crate::game::{Closures, Fingerprints, Input, MAX_INPUTS, Running};
use crate::misuse::{Fallible, Misuse};
use crate::report::Report;
use crate::search::{self, Rules};

const DEFAULT_BUDGET: usize = 1_000_000;

/// Plays a game many times over, and reports what goes wrong.
///
/// `M` is the machine, `T` is what `start` returns beside the stack, and `I` is an input.
///
/// ```
#[doc = example_game!()]
/// Explorer::new(start, Key::ALL, play).home(ScreenId::Field).run().assert_clean();
/// ```
#[must_use = "an explorer does nothing until you call `run`"]
pub struct Explorer<'a, M: Machine, T, I> {
    closures: RefCell<Closures<'a, M, T, I>>,
    inputs: Vec<I>,
    homes: Vec<M::Id>,
    invariants: Vec<String>,
    budget: usize,
    seed: u64,
}

impl<'a, M: Machine, T, I: Clone + Debug> Explorer<'a, M, T, I> {
    /// `start` makes a new game: a stack, and whatever else `play` needs. `play` gives it one of
    /// `inputs`. The same inputs from a new game must always do the same.
    pub fn new<S>(
        start: impl Fn() -> (S, T) + 'a,
        inputs: impl IntoIterator<Item = I>,
        play: impl FnMut(&mut S, &mut T, &I) + 'a,
    ) -> Self
    where
        S: Deref<Target: Deref<Target = Stack<M>>>,
        M: Machine<Stack = S>,
    {
        Self {
            closures: RefCell::new(Closures {
                start: Box::new(start),
                play: Box::new(play),
                invariants: Vec::new(),
                situations: None,
                copy: None,
            }),
            inputs: inputs.into_iter().take(MAX_INPUTS + 1).collect(),
            homes: Vec::new(),
            invariants: Vec::new(),
            budget: DEFAULT_BUDGET,
            seed: 0,
        }
    }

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
        self.invariants.push(name.into());
        self.closures.get_mut().invariants.push(Box::new(check));
        self
    }

    /// Asks that some inputs can always bring this state to the top, or finish the stack. Where none
    /// can, the player is in a trap. If you name several homes, any of them will do.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).run();
    /// assert_eq!(report.findings()[0].kind(), FindingKind::Trap);
    /// ```
    pub fn home(mut self, state: M::Id) -> Self {
        self.homes.push(state);
        self
    }

    /// Tells situations apart, together with the ids on the stack. The search is then breadth-first,
    /// proves its traps, and can be exhaustive.
    ///
    /// The value must hold everything that decides what an input does, and should hold no more.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play).fingerprint(|_, game| game.gold).run();
    /// assert!(report.is_exhaustive());
    /// ```
    pub fn fingerprint<V: Hash + Eq + 'a>(
        mut self,
        take: impl FnMut(&M::Stack, &T) -> V + 'a,
    ) -> Self {
        let situations = Fingerprints { take, seen: IndexSet::default() };
        self.closures.get_mut().situations = Some(Box::new(situations));
        self
    }

    /// Goes back to a situation by cloning it, in place of replaying the inputs that led there.
    ///
    /// A clone must share nothing that changes with its original, such as an `Rc<RefCell<_>>`.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).fingerprint(|_, game| game.gold);
    /// let replaying = explorer.run();
    /// assert!(explorer.snapshots().run().played() < replaying.played());
    /// ```
    pub fn snapshots(mut self) -> Self
    where
        M::Stack: Clone,
        T: Clone,
    {
        self.closures.get_mut().copy = Some(Clone::clone);
        self
    }

    /// How many inputs it may play, replays included. The default is a million.
    ///
    /// ```
    #[doc = example_game!()]
    /// assert!(Explorer::new(start, Key::ALL, play).budget(500).run().played() <= 500);
    /// ```
    pub fn budget(mut self, inputs: usize) -> Self {
        self.budget = inputs;
        self
    }

    /// Chooses another search. The same seed gives the same report, and the default is 0.
    ///
    /// ```
    #[doc = example_game!()]
    /// for seed in 0..3 {
    ///     Explorer::new(start, Key::ALL, play).budget(10_000).seed(seed).run().assert_clean();
    /// }
    /// ```
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Searches, until the budget is spent or every situation has been seen.
    ///
    /// # Panics
    ///
    /// If there is nothing sound to search: no inputs or more than 10,000, a budget of zero, a
    /// `start` that panics or gives a finished stack, a fingerprint that panics, or a replay that
    /// goes elsewhere. The game's own panics are findings.
    #[track_caller]
    pub fn run(&self) -> Report<M::Id, I> {
        or_panic(self.search(None))
    }

    /// Plays just these inputs, as a regression test. A report prints this call for each finding.
    ///
    /// # Panics
    ///
    /// With a report, if they panic, break an invariant or end in a trap. Also as [`run`](Self::run)
    /// does.
    #[track_caller]
    pub fn replay(&self, inputs: impl IntoIterator<Item = I>) {
        let report = or_panic(self.search(Some(inputs.into_iter().collect())));
        assert!(report.findings().is_empty(), "{report}");
    }

    fn search(&self, script: Option<Vec<I>>) -> Fallible<Report<M::Id, I>> {
        match (self.inputs.len(), self.budget) {
            (0, _) => return Err(Misuse::NoInputs.into()),
            (choices, _) if choices > MAX_INPUTS => return Err(Misuse::TooManyInputs.into()),
            (_, 0) => return Err(Misuse::NoBudget.into()),
            _ => {}
        }
        let mut closures = self.closures.borrow_mut();
        let rules = Rules {
            machine: M::GRAPH.name(),
            states: M::GRAPH.states().map(|state| state.name()).collect(),
            is_home: M::GRAPH.states().map(|state| self.homes.contains(&state.id())).collect(),
            invariants: self.invariants.clone(),
            choices: self.inputs.len() as Input,
            has_fingerprint: closures.situations.is_some(),
            has_snapshots: closures.copy.is_some(),
            budget: self.budget,
            seed: self.seed,
        };

        // A script's inputs need not be among the choices, so they are numbered after them.
        let mut inputs = self.inputs.clone();
        let script = script.map(|script| {
            inputs.extend(script);
            (rules.choices..inputs.len() as Input).collect::<Vec<_>>()
        });
        let mut game = Running::new(&mut closures, &inputs);
        let outcome = match script {
            Some(script) => search::replay(&mut game, &rules, &script)?,
            None => search::explore(&mut game, &rules)?,
        };
        Ok(Report::new(M::GRAPH, rules, outcome, game.missed(), &inputs))
    }
}

#[track_caller]
fn or_panic<R>(result: Fallible<R>) -> R {
    match result {
        Ok(report) => report,
        Err(misuse) => panic!("cannot explore: {misuse}"),
    }
}

impl<M: Machine, T, I: Debug> Debug for Explorer<'_, M, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explorer")
            .field("inputs", &self.inputs)
            .field("homes", &self.homes)
            .field("invariants", &self.invariants)
            .field("budget", &self.budget)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
