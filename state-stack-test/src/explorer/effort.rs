//! The options that bound what a search may take.

use std::time::Duration;

use state_stack::Machine;

use crate::explorer::builder::Explorer;

impl<M: Machine, T, I, W> Explorer<'_, M, T, I, W> {
    /// How many inputs it may play, replays included. The default is a million, and up to ten
    /// million more if it has to sit out the [`longest_wait`](Self::longest_wait).
    ///
    /// ```
    #[doc = example_game!()]
    /// assert!(Explorer::new(start, Key::ALL, play).budget(500).run().played() <= 500);
    /// ```
    pub fn budget(mut self, inputs: usize) -> Self {
        self.settings.budget = Some(inputs);
        self
    }

    /// Lowers the budget to what can be played in this time, shortening included.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).budget(usize::MAX);
    /// let report = explorer.time_limit(std::time::Duration::from_millis(50)).run();
    /// assert!(report.to_string().contains("stopped at the time limit"));
    /// ```
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.settings.time_limit = Some(time);
        self
    }

    /// How long one input may run, a minute by default. A longer one cannot be stopped, so the
    /// process prints the inputs and ends with a failure.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).input_limit(std::time::Duration::from_secs(5));
    /// assert!(explorer.budget(1_000).run().is_clean());
    /// ```
    pub fn input_limit(mut self, time: Duration) -> Self {
        self.settings.input_limit = time;
        self
    }

    /// For how many inputs a screen may keep the player, as a cutscene does, and not be a trap.
    /// The default is 12,000. To tell, each input is held for that long.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, [Key::Select], play).home(ScreenId::Field).budget(10_000);
    /// assert_eq!(explorer.run().findings().len(), 0);
    /// assert_eq!(explorer.longest_wait(100).run().findings().len(), 1);
    /// ```
    pub fn longest_wait(mut self, inputs: usize) -> Self {
        self.settings.longest_wait = inputs.min(u32::MAX as usize / 16);
        self
    }

    /// By how many bytes the process may grow before no more snapshots are kept, and the search
    /// replays instead. The default is 1 GiB.
    ///
    /// ```
    #[doc = example_game!()]
    /// let explorer = Explorer::new(start, Key::ALL, play).snapshots().snapshot_memory(64 << 20);
    /// assert!(explorer.budget(1_000).run().is_clean());
    /// ```
    pub fn snapshot_memory(mut self, bytes: usize) -> Self {
        self.settings.snapshot_memory = bytes;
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
        self.settings.seed = seed;
        self
    }
}
