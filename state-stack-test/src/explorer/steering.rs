//! The options that tell the search about the game.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use foldhash::quality::FixedState;
use indexmap::IndexSet;
use state_stack::Machine;

use crate::explorer::builder::Explorer;
use crate::game::closures::Fingerprints;
use crate::game::snapshots::Copies;

impl<'a, M: Machine, T, I, W> Explorer<'a, M, T, I, W> {
    /// Says how often to try an input here, against the others. Zero is never.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play)
    ///     .weight(|_, game, key| u32::from(*key != Key::Select || game.gold >= 3))
    ///     .invariant("no debt", |_, game| game.gold >= 0)
    ///     .run();
    /// assert!(report.is_clean());
    /// ```
    pub fn weight(mut self, weigh: impl FnMut(&M::Stack, &T, &I) -> u32 + 'a) -> Self {
        self.closures.get_mut().weight = Some(Box::new(weigh));
        self
    }

    /// Makes each new value a point to come back to and go on from: a position, a floor, the bag.
    /// It may be given several times, and proves nothing.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).progress(|_, game| game.gold);
    /// assert!(explorer.reach("broke", |_, game| game.gold <= 0).run().is_clean());
    /// ```
    pub fn progress<V: Hash>(mut self, mut measure: impl FnMut(&M::Stack, &T) -> V + 'a) -> Self {
        let hashed =
            move |stack: &_, world: &_| FixedState::default().hash_one(measure(stack, world));
        self.closures.get_mut().measures.push(Box::new(hashed));
        self
    }

    /// Tells situations apart, together with the states on the stack. The search is then first
    /// breadth-first, proves its traps, and can be exhaustive.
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
        self.closures.get_mut().situations =
            Some(Box::new(Fingerprints { take, seen: IndexSet::default() }));
        self
    }

    /// Goes back to a situation by cloning it, in place of replaying the inputs that led there.
    ///
    /// A clone must share nothing that changes with its original, such as an `Rc<RefCell<_>>`.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).fingerprint(|_, game| game.gold).budget(12);
    /// assert!(!explorer.run().is_exhaustive());
    /// assert!(explorer.budget(20).snapshots().run().is_exhaustive());
    /// ```
    pub fn snapshots(mut self) -> Self
    where
        W: Clone + 'a,
    {
        let copies = Copies { save: W::clone, restore: W::clone, saved: HashMap::default() };
        self.closures.get_mut().store = Some(Box::new(copies));
        self
    }

    /// As [`snapshots`](Self::snapshots), for a game that is not `Clone`. `restore` returns what
    /// `start` does.
    ///
    /// ```
    #[doc = example_game!()]
    /// let report = Explorer::new(start, Key::ALL, play)
    ///     .snapshots_with(|stack, game| (stack.clone(), game.gold), |(stack, gold)| (stack.clone(), Game { gold: *gold }))
    ///     .run();
    /// assert!(report.is_clean());
    /// ```
    pub fn snapshots_with<Saved: 'a>(
        mut self,
        mut save: impl FnMut(&M::Stack, &T) -> Saved + 'a,
        restore: impl FnMut(&Saved) -> W + 'a,
    ) -> Self
    where
        M::Stack: 'a,
        T: 'a,
        W: 'a,
    {
        let closures = self.closures.get_mut();
        let view = Rc::clone(&closures.view);
        let save = move |game: &W| {
            let (stack, world) = view(game);
            save(stack, world)
        };
        closures.store = Some(Box::new(Copies { save, restore, saved: HashMap::default() }));
        self
    }
}
