//! Plants each bug in turn, and counts the inputs that three searches need to hit it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use proptest::collection::vec;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use state_stack_test::Explorer;

use crate::adventure::{self, Bug, Game, KEYS, Key, ScreenId, ScreenStack};
use crate::{limit, median};

const BUDGET: usize = 1_000_000;
/// Both rivals start a new game after at most this many inputs.
const LONGEST_GAME: usize = 1_000;

const BUGS: [(Bug, &str); 15] = [
    (Bug::StaleCursor, "a cursor left past the end of a list"),
    (Bug::Overspending, "gold goes negative"),
    (Bug::QuantityOverflow, "a byte overflows after 26 presses"),
    (Bug::DivisionByZero, "a setting of zero divides"),
    (Bug::UnpairedHook, "a flag that only `resume` clears"),
    (Bug::SoldKey, "a key sold in one place, needed in another"),
    (Bug::DiscardedSword, "equip, discard, attack"),
    (Bug::StaleAfterReset, "a battle outlives a reset"),
    (Bug::LeakOnReopening, "a leak, on the 17th opening"),
    (Bug::DeepRecursion, "recursion 20 deep"),
    (Bug::IdleTimer, "60 ticks with no key"),
    (Bug::SecretCode, "a code of four keys"),
    (Bug::TwelveFloors, "behind twelve menus"),
    (Bug::EmptyBagTrap, "trap: an empty bag will not close"),
    (Bug::PitTrap, "trap: a pit, with the rope gone"),
];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Hit {
    after: usize,
    reported: usize,
}

/// Counts inputs up to the first that panics, breaks the invariant or enters a trap.
#[derive(Default)]
struct Counter {
    played: Cell<usize>,
    first_hit: Cell<Option<usize>>,
}

impl Counter {
    /// Returns whether all is well.
    fn play(&self, stack: &mut ScreenStack, game: &mut Game, key: Key) -> bool {
        self.played.set(self.played.get() + 1);
        // Set beforehand, so that it stays set after a panic.
        let before = self.first_hit.replace(self.first_hit.get().or(Some(self.played.get())));
        adventure::play(stack, game, key);
        let is_well = adventure::is_sound(stack, game) && !adventure::is_trapped(stack, game);
        if is_well {
            self.first_hit.set(before);
        }
        is_well
    }

    /// How many of `keys` it takes to hit the bug.
    fn play_game(&self, bug: Bug, keys: &[Key]) -> Option<usize> {
        let (mut stack, mut game) = adventure::start(Some(bug));
        let before = self.played.get();
        let all = || keys.iter().all(|key| self.play(&mut stack, &mut game, *key));
        let is_well = panic::catch_unwind(AssertUnwindSafe(all)).unwrap_or(false);
        (!is_well).then(|| self.played.get() - before)
    }

    fn hit(&self, reported: usize) -> Option<Hit> {
        let after = self.first_hit.get().filter(|after| *after <= BUDGET)?;
        Some(Hit { after, reported })
    }
}

/// Unlike its rivals it is not told of a trap, and scores only if it reports one.
fn explorer(bug: Option<Bug>, seed: u64) -> (Counter, Vec<usize>) {
    let counter = Counter::default();
    let play = |stack: &mut _, game: &mut _, key: &Key| _ = counter.play(stack, game, *key);
    let report = Explorer::new(|| adventure::start(bug), KEYS, play)
        .home(ScreenId::Field)
        .invariant("sound", adventure::is_sound)
        .budget(BUDGET)
        .seed(seed)
        .run();
    (counter, report.findings().iter().map(|finding| finding.inputs().len()).collect())
}

fn guided(bug: Bug, seed: u64) -> Option<Hit> {
    let (counter, lengths) = explorer(Some(bug), seed);
    counter.hit(lengths.into_iter().min()?)
}

fn random(bug: Bug, seed: u64) -> Option<Hit> {
    let (counter, mut rng) = (Counter::default(), fastrand::Rng::with_seed(seed));
    let reported = (0..BUDGET / LONGEST_GAME).find_map(|_| {
        let keys: Vec<_> = (0..LONGEST_GAME).map(|_| KEYS[rng.usize(..KEYS.len())]).collect();
        counter.play_game(bug, &keys)
    });
    counter.hit(reported?)
}

fn proptest(bug: Bug, seed: u64) -> Option<Hit> {
    let counter = Counter::default();
    let config = Config {
        cases: (2 * BUDGET / LONGEST_GAME) as u32,
        max_shrink_iters: 100_000,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&vec(select(&KEYS[..]), 0..=LONGEST_GAME), |keys| {
        counter.play_game(bug, &keys).map_or(Ok(()), |_| Err(TestCaseError::fail("hit")))
    });
    let Err(TestError::Fail(_, keys)) = result else { return None };
    counter.hit(keys.len())
}

/// One search on one bug, over all seeds.
struct Score {
    found: usize,
    /// A miss counts as the whole budget.
    inputs: usize,
    reported: Option<usize>,
}

fn score(search: fn(Bug, u64) -> Option<Hit>, bug: Bug, seeds: u64) -> Score {
    let hits: Vec<_> = (0..seeds).map(|seed| search(bug, seed)).collect();
    let lengths: Vec<_> = hits.iter().flatten().map(|hit| hit.reported).collect();
    Score {
        found: lengths.len(),
        inputs: median(hits.iter().map(|hit| hit.map_or(BUDGET, |hit| hit.after)).collect()),
        reported: (!lengths.is_empty()).then(|| median(lengths)),
    }
}

pub fn compare(seeds: u64) -> bool {
    let printing = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    println!("Medians of {seeds} seeds: inputs until hit / inputs reported (seeds, if not all)\n");
    println!("| Bug | Explorer | Random | proptest |\n|---|--:|--:|--:|");
    let mut rows = Vec::new();
    for (bug, name) in BUGS {
        let scores = [guided, random, proptest].map(|search| score(search, bug, seeds));
        let cells = scores.each_ref().map(|Score { found, inputs, reported }| match reported {
            None => "never".to_owned(),
            Some(length) if *found == seeds as usize => format!("{inputs} / {length}"),
            Some(length) if *inputs == BUDGET => format!("missed / {length} ({found})"),
            Some(length) => format!("{inputs} / {length} ({found})"),
        });
        println!("| {name} | {} |", cells.join(" | "));
        rows.push(scores);
    }
    let false_alarms: usize = (0..seeds).map(|seed| explorer(None, seed).1.len()).sum();
    panic::set_hook(printing);

    let gain = |rival: usize| {
        median(rows.iter().map(|row| row[rival].inputs as f64 / row[0].inputs as f64).collect())
    };
    println!(
        "\nAt the median, random needs {:.1} times the inputs, proptest {:.1}",
        gain(1),
        gain(2)
    );
    limit("every bug, on every seed", rows.iter().all(|row| row[0].found == seeds as usize))
        & limit("nothing in the game without bugs", false_alarms == 0)
        & limit("a tenth of the inputs", gain(1).min(gain(2)) >= 10.0)
}
