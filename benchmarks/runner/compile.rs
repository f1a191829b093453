//! How long users wait for the compiler.

use std::fs;
use std::time::Instant;

use crate::generated::{self, Shape};
use crate::{Result, cargo, heading, package, row, run};

const MOST_AGAINST_STATIG: f64 = 1.4;

/// The best time of each library and source, in seconds. They take turns, so that a busy moment on
/// the machine hits them alike, and each turn writes the source again, so that nothing is cached.
fn seconds(crates: &[(&str, String)], turns: usize, is_clean_build: bool) -> Result<Vec<f64>> {
    let mut best = vec![f64::MAX; crates.len()];
    for _ in 0..turns {
        for ((library, source), best) in crates.iter().zip(&mut best) {
            let folder = generated::write(library, source)?;
            let target = folder.join("target");
            if is_clean_build && target.exists() {
                fs::remove_dir_all(&target)?;
            }
            let start = Instant::now();
            run(cargo(&folder, &target).arg(if is_clean_build { "build" } else { "check" }))?;
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    Ok(best)
}

/// The instructions that rustc runs to check the user's crate, the macro's included.
fn instructions((library, source): &(&str, String)) -> Result<f64> {
    let folder = generated::write(library, source)?;
    let wrapper = package().join("runner/cachegrind.sh");
    let output = run(cargo(&folder, &folder.join("target"))
        .arg("check")
        .env("RUSTC_WORKSPACE_WRAPPER", wrapper))?;
    let log = String::from_utf8(output.stderr)?;
    let total = log.lines().rev().find_map(|line| line.split_once("refs:"));
    Ok(total.ok_or("cachegrind counted nothing")?.1.trim().replace(',', "").parse()?)
}

/// On the ring of 100 states. That of 1,000 takes minutes, and is left to the table.
pub fn check() -> Result {
    let crates = crates(100)?;
    let ratio = instructions(&crates[1])? / instructions(&crates[0])?;
    println!("checking a ring of 100 states: {ratio:.3}x the instructions of statig");
    if ratio > MOST_AGAINST_STATIG {
        return Err(format!("that is over {MOST_AGAINST_STATIG}x").into());
    }
    Ok(())
}

fn crates(size: usize) -> Result<Vec<(&'static str, String)>> {
    let mut crates = vec![("statig", generated::statig(size)?)];
    for shape in [Shape::Ring, Shape::Chain, Shape::Hub] {
        crates.push(("state-stack", generated::state_stack(shape, size, false)?));
    }
    Ok(crates)
}

pub fn tables() -> Result {
    let columns = ["States", "statig, ring", "ring", "chain", "hub", "ring against statig"];
    heading("Millions of instructions for `cargo check` of the user's crate", &columns);
    for size in [10, 100, 1000] {
        let counts = crates(size)?.iter().map(instructions).collect::<Result<Vec<_>>>()?;
        let cells = counts.iter().map(|count| format!("{:.0}", count / 1e6));
        let ratio = format!("{:.2}x", counts[1] / counts[0]);
        row([size.to_string()].into_iter().chain(cells).chain([ratio]));
    }

    heading("Seconds for the same", &columns);
    for (size, turns) in [(10, 10), (100, 10), (1000, 3), (4096, 1)] {
        let times = seconds(&crates(size)?, turns, false)?;
        let cells = times.iter().map(|time| format!("{time:.2}"));
        let ratio = format!("{:.2}x", times[1] / times[0]);
        row([size.to_string()].into_iter().chain(cells).chain([ratio]));
    }

    heading(
        "Seconds for `cargo check` of 100 states with serde",
        &["plain enum", "machine", "ratio"],
    );
    let times = seconds(&[false, true].map(|it| ("serde", generated::saved(100, it))), 10, false)?;
    row(times
        .iter()
        .map(|time| format!("{time:.2}"))
        .chain([format!("{:.2}x", times[1] / times[0])]));
    clean_build_table()
}

pub fn calls_table() -> Result {
    heading(
        "Millions of instructions for `cargo check` of one method",
        &["Conditional calls", "Instructions"],
    );
    for count in [20, 200] {
        let instructions = instructions(&("state-stack", generated::calls(count)))?;
        row([count.to_string(), format!("{:.0}", instructions / 1e6)]);
    }
    Ok(())
}

pub fn clean_build_table() -> Result {
    heading("Seconds for a clean debug build with dependencies", &["statig", "state-stack"]);
    row(seconds(&crates(10)?[..2], 3, true)?.iter().map(|time| format!("{time:.1}")));
    Ok(())
}
