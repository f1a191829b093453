//! Counts the bugs of the roguelike that each way of playing hits, with all twelve switched on.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use state_stack_test::Explorer;

use crate::limit;
use crate::rogue::{self, BUGS, KEYS, Screen, ScreenId, ScreenStack, World};

const BUDGET: usize = 1_000_000;

/// For each bug, whether it was hit.
type Hits = [bool; BUGS.len()];

fn random(seed: u64, is_weighted: bool) -> Hits {
    let (mut rng, keys) = (fastrand::Rng::with_seed(seed), KEYS.chars().collect::<Vec<_>>());
    let (mut hits, (mut stack, mut world)) = (Hits::default(), rogue::start(seed, true));
    for _ in 0..BUDGET {
        let weight = |key: &char| if is_weighted { rogue::weight(&stack, &world, key) } else { 1 };
        let mut lot = rng.u32(..keys.iter().map(weight).sum::<u32>());
        let is_drawn = |key: &&char| lot.checked_sub(weight(key)).map(|rest| lot = rest).is_none();
        let key = *keys.iter().find(is_drawn).expect("the lot is less than the sum");
        let result = panic::catch_unwind(AssertUnwindSafe(|| stack.key(&mut world, key)));
        if let Err(bug) = &result {
            hits[BUGS
                .iter()
                .position(|it| bug.downcast_ref() == Some(it))
                .expect("a planted bug")] = true;
        }
        if result.is_err() || stack.is_finished() {
            (stack, world) = rogue::start(seed, true);
        }
    }
    hits
}

fn explorer(
    seed: u64,
    has_bugs: bool,
    is_weighted: bool,
    has_progress: bool,
) -> Explorer<'static, Screen, World, char> {
    let play = |stack: &mut ScreenStack, world: &mut World, key: &char| _ = stack.key(world, *key);
    let mut explorer = Explorer::new(move || rogue::start(seed, has_bugs), KEYS.chars(), play)
        .home(ScreenId::Title)
        .home(ScreenId::Dungeon)
        .budget(BUDGET)
        .seed(seed);
    if is_weighted {
        explorer = explorer.weight(rogue::weight);
    }
    if has_progress {
        explorer = explorer
            .progress(|_, world| world.depth)
            .progress(|_, world| (world.depth, world.at))
            .progress(|_, world| {
                let mut bag = world.bag.clone();
                bag.sort_unstable();
                bag
            });
    }
    explorer
}

/// The explorer scores only what it reports. `longest` keeps the length of the longest finding.
fn explored(explorer: &Explorer<Screen, World, char>, longest: &Cell<usize>) -> Hits {
    let report = explorer.run();
    report.findings().iter().for_each(|it| longest.set(longest.get().max(it.inputs().len())));
    BUGS.map(|bug| report.findings().iter().any(|finding| finding.to_string().contains(bug)))
}

pub fn compare(seeds: u64) -> bool {
    let printing = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let longest = Cell::new(0);
    let with = |weight, progress| {
        let longest = &longest;
        move |seed| explored(&explorer(seed, true, weight, progress), longest)
    };
    let players: [(&str, &dyn Fn(u64) -> Hits); 6] = [
        ("Random", &|seed| random(seed, false)),
        ("Random, weighted", &|seed| random(seed, true)),
        ("Explorer", &with(false, false)),
        ("`weight`", &with(true, false)),
        ("`progress`", &with(false, true)),
        ("Both", &with(true, true)),
    ];
    let runs = players.map(|(_, play)| (0..seeds).map(play).collect::<Vec<_>>());
    panic::set_hook(printing);

    println!("\nOn how many of {seeds} seeds each bug was hit\n");
    println!(
        "| Bug | {} |\n|---|{}",
        players.map(|(name, _)| name).join(" | "),
        "--:|".repeat(players.len())
    );
    for (bug, name) in BUGS.iter().enumerate() {
        let cells =
            runs.each_ref().map(|seeds| seeds.iter().filter(|hits| hits[bug]).count().to_string());
        println!("| {name} | {} |", cells.join(" | "));
    }
    let totals = runs.map(|seeds| seeds.iter().flatten().filter(|is_hit| **is_hit).count());
    println!(
        "| all, of {} | {} |",
        seeds as usize * BUGS.len(),
        totals.map(|it| it.to_string()).join(" | ")
    );
    println!("\nThe longest finding has {} inputs", longest.get());

    let [uniform, weighted, .., both] = totals;
    let is_quiet = (0..seeds).all(|seed| explorer(seed, false, true, true).run().is_clean());
    limit("three times as many as random play", both >= 3 * uniform.max(1))
        & limit("more than weighted random play", both > weighted)
        & limit("a clean report for the game without bugs", is_quiet)
}
