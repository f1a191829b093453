//! How long users wait for the compiler.

use std::fs;
use std::time::Instant;

use crate::generated::{self, Shape};
use crate::{Result, cargo, heading, row, run};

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

fn crates(size: usize) -> Result<Vec<(&'static str, String)>> {
    let mut crates = vec![("statig", generated::statig(size)?)];
    for shape in [Shape::Ring, Shape::Chain, Shape::Hub] {
        crates.push(("state-stack", generated::state_stack(shape, size, false)?));
    }
    Ok(crates)
}

pub fn tables() -> Result {
    let columns = ["States", "statig, ring", "ring", "chain", "hub", "ring against statig"];
    heading("Seconds for `cargo check` of the user's crate", &columns);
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

    heading("Seconds for a clean debug build with dependencies", &["statig", "state-stack"]);
    row(seconds(&crates(10)?[..2], 3, true)?.iter().map(|time| format!("{time:.1}")));
    Ok(())
}
