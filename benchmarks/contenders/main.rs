//! Every contender on every workload. The runner builds this, and reads what it prints.
//!
//! Each has a function `one_frame` that is never inlined, so that callgrind can count just that, and
//! the loop around it cannot favour one of them.
//!
//! `contenders WORKLOAD TURNS` times them all. `contenders WORKLOAD CONTENDER ROUNDS` runs one, for
//! callgrind.

mod agents;
mod asking;
mod deep;
mod dynamic;
mod levels;
mod menu;
mod ring;
mod shortcuts;
mod storage;
mod tally;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The context. Every state mixes what it sees into it, so equal checksums mean equal work.
#[derive(Default)]
pub struct Checksum(u64);

impl Checksum {
    #[inline(always)]
    fn mix(&mut self, value: u32) {
        self.0 = self.0.rotate_left(1) ^ u64::from(value);
    }
}

pub struct Outcome {
    steps: usize,
    checksum: u64,
    time: Duration,
    stack_size: usize,
}

/// A contender's name, and the function that runs it for some rounds.
type Entry = (&'static str, fn(usize) -> Outcome);

/// Times `rounds` calls of `round`, which returns how many steps it took.
#[inline(always)]
fn measure<S>(
    rounds: usize,
    stack_size: usize,
    (mut stacks, mut sum): (S, Checksum),
    round: impl Fn(&mut S, &mut Checksum) -> usize,
) -> Outcome {
    // Both stay in memory, as they would between the frames of a game.
    black_box((&mut stacks, &mut sum));
    let start = Instant::now();
    let steps = (0..rounds).map(|_| round(&mut stacks, &mut sum)).sum();
    Outcome { steps, checksum: sum.0, time: start.elapsed(), stack_size }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (entries, timed_rounds) = match arguments.first().map(String::as_str) {
        Some("idle") => (menu::IDLE, 200_000),
        Some("walk") => (menu::WALK, 200_000),
        Some("ring") => (ring::ENTRIES, 200_000),
        Some("levels") => (levels::ENTRIES, 200_000),
        Some("tally") => (tally::ENTRIES, 200_000),
        Some("shortcuts") => (shortcuts::ENTRIES, 200_000),
        Some("asking") => (asking::ENTRIES, 200_000),
        Some("deep") => (deep::ENTRIES, 10_000),
        Some("agents") => (agents::ENTRIES, 40),
        _ => panic!(
            "expected a workload: idle, walk, ring, levels, tally, shortcuts, asking, deep or agents"
        ),
    };
    if let [_, name, rounds] = arguments.as_slice() {
        let (_, run) = entries.iter().find(|entry| entry.0 == name).expect("a contender's name");
        println!("{}", run(rounds.parse().expect("a number of rounds")).steps);
        return;
    }

    // Taking turns spreads any disturbance over all contenders, and the best run has the least.
    let turns: usize = arguments.get(1).and_then(|it| it.parse().ok()).expect("a number of turns");
    let turns = (0..turns).map(|_| entries.iter().map(|(_, run)| run(timed_rounds)).collect());
    let turns: Vec<Vec<Outcome>> = turns.collect();
    for (index, (name, _)) in entries.iter().enumerate() {
        let best = turns.iter().map(|turn| &turn[index]).min_by_key(|run| run.time).unwrap();
        assert_eq!(best.checksum, turns[0][0].checksum, "{name} did different work");
        println!(
            "{name} {} {}",
            best.time.as_secs_f64() * 1e9 / best.steps as f64,
            best.stack_size
        );
    }
}
