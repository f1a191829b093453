//! Measures the explorer. `docs/performance.md` has the figures and the method.
//!
//! `cargo run --release --manifest-path benchmarks/explorer/Cargo.toml [bugs | playing | speed | scale | check]`

mod adventure;
mod bugs;
mod lean_menu;
mod playing;
mod rogue;
mod scale;
mod speed;

// The item menu of the example, whose files name each other from the root of their crate.
#[allow(dead_code)]
#[path = "../../../examples/herb_menu"]
mod herb_menu {
    pub mod confirm;
    pub mod game;
    pub mod input;
    pub mod screens;
}
use herb_menu::{confirm, game, input, screens};

use std::process::ExitCode;

fn main() -> ExitCode {
    let meets_limits = match std::env::args().nth(1).as_deref() {
        None => bugs::compare(21) & playing::compare(21) & speed::compare() & scale::measure(),
        Some("bugs") => bugs::compare(21),
        Some("playing") => playing::compare(21),
        Some("speed") => speed::compare(),
        Some("scale") => scale::measure(),
        // Only counts, which do not depend on the machine or on its load.
        Some("check") => bugs::compare(5) & playing::compare(5),
        Some(other) => {
            eprintln!("`{other}` is not one of bugs, playing, speed, scale and check");
            return ExitCode::from(2);
        }
    };
    if meets_limits { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn median<T: PartialOrd + Copy>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).expect("no measurement is NaN"));
    values[values.len() / 2]
}

/// Prints whether a limit is met, and returns that.
fn limit(name: &str, is_met: bool) -> bool {
    println!("{}: {name}", if is_met { "met" } else { "NOT MET" });
    is_met
}
